package custom

import (
	"encoding/json"
	"strconv"
	"strings"
)

//go:generate go tool structgen -type Order,Page,Closed
//go:generate go tool structgen -type HTTPReply
//go:generate go tool structgen -type HttpReply

type HTTPReply struct{}

type HttpReply struct{}

type FlexInt int64

func (n *FlexInt) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseInt(strings.Trim(string(data), `"#`), 10, 64)
	*n = FlexInt(value)
	return err
}

type Order struct {
	Count FlexInt `json:"count" jsonschema:"minimum=1"`
	ID    string  `json:"id,omitempty,case:strict"`
	Owner *string `json:"owner" validate:"required"`
	Email string  `json:"email,omitempty" validate:"omitempty,email"`
}

type Page struct {
	Size  int    `json:"size" validate:"max=50"`
	Title string `json:"title,omitempty" jsonschema:"minLength=2"`
}

func (p *Page) UnmarshalJSON(data []byte) error {
	type plain Page
	p.Size = 10
	return json.Unmarshal(data, (*plain)(p))
}

type Closed struct {
	_    struct{} `structgen:"closed"`
	Name string   `json:"name"`
}
