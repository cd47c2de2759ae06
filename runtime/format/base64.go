package format

import "encoding/base64"

// Base64 reports whether encoding/json can decode s into a []byte.
func Base64(s string) bool {
	_, err := base64.StdEncoding.DecodeString(s)
	return err == nil
}
