//go:build pro

package tags

// Licence is only in the paid build, and so is its parser.
type Licence struct {
	Seats int `json:"seats"`
}
