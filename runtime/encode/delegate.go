package encode

import "encoding/json"

// Delegate returns an unmarshaler that has encoding/json decode into the pointer
// target, so that its UnmarshalJSONFrom gets a decoder with that package's options.
func Delegate(target any) json.Unmarshaler { return &delegate{target} }

type delegate struct{ target any }

func (d *delegate) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, d.target) }
