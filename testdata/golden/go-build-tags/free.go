//go:build !pro

package tags

// Trial is only in the free build.
type Trial struct {
	Days int `json:"days"`
}
