package golden

import "errors"

// These take names that the output would like to have.
type Invoice string

var scan, time, runtime, r, v, decodeAwkward int

// Validate is found on a generated type too.
func (i AwkwardInvoice) Validate() error {
	if i.Total == 13 {
		return errors.New("unlucky")
	}
	return nil
}
