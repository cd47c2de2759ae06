package gotest

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/structgen/structgen/generator/internal/gotest/billing"
)

// Scalars has every size of number.
type Scalars struct {
	Bool     bool    `json:"bool"`
	String   string  `json:"string"`
	Int      int     `json:"int,omitempty"`
	Int8     int8    `json:"int8,omitempty"`
	Int16    int16   `json:"int16,omitempty"`
	Rune     rune    `json:"rune,omitempty"`
	Int64    int64   `json:"int64,omitempty"`
	Uint     uint    `json:"uint,omitempty"`
	Byte     byte    `json:"byte,omitempty"`
	Uint16   uint16  `json:"uint16,omitempty"`
	Uint32   uint32  `json:"uint32,omitempty"`
	Uint64   uint64  `json:"uint64,omitempty"`
	Float32  float32 `json:"float32,omitempty"`
	Float64  float64 `json:"float64,omitzero"`
	Named    Celsius `json:"named,omitempty"`
	Aliased  Text    `json:"aliased,omitempty"`
	Pointer  *int    `json:"pointer"`
	Twice    **bool  `json:"twice"`
	Dash     string  `json:"-,omitempty"` //nolint:staticcheck // The key is a dash.
	Skipped  func()  `json:"-"`
	Untagged *string
}

// Celsius is a named number.
type Celsius float64

// Text is an alias.
type Text = string

// Collections has lists, arrays and maps, with every kind of key.
type Collections struct {
	Words     []string                  `json:"words"`
	Grid      [][]int8                  `json:"grid,omitempty"`
	Gaps      []*float64                `json:"gaps,omitempty"`
	Optional  *[]string                 `json:"optional"`
	Pair      [2]int                    `json:"pair,omitzero"`
	Digest    [3]byte                   `json:"digest,omitzero"`
	Matrix    *[2][2]bool               `json:"matrix"`
	Labels    Labels                    `json:"labels,omitempty"`
	ByName    map[string]*billing.Money `json:"byName,omitempty"`
	ByNumber  map[int16]string          `json:"byNumber,omitempty"`
	ByID      map[uint64][]bool         `json:"byId,omitempty"`
	ByStatus  map[Status]int            `json:"byStatus,omitempty"`
	ByRank    map[Priority]int          `json:"byRank,omitempty"`
	ByHost    map[netip.Addr]int        `json:"byHost,omitempty"`
	ByLabel   map[Label]any             `json:"byLabel,omitempty"`
	Set       map[string]struct{}       `json:"set,omitempty"`
	Anonymous []struct {
		Row int `json:"row"`
	} `json:"anonymous,omitempty"`
}

// Label is a named string with no constants.
type Label string

// Labels is a named list.
type Labels []Label

// Encodings has the types whose JSON is not that of their declaration.
type Encodings struct {
	Bytes     []byte            `json:"bytes,omitempty"`
	Blob      Blob              `json:"blob,omitempty"`
	Octets    []Octet           `json:"octets,omitempty"`
	Raw       json.RawMessage   `json:"raw,omitempty"`
	RawList   []json.RawMessage `json:"rawList,omitempty"`
	MaybeRaw  *json.RawMessage  `json:"maybeRaw"`
	Number    json.Number       `json:"number,omitempty"`
	Positive  json.Number       `json:"positive,omitempty" jsonschema:"minimum=1"`
	Any       any               `json:"any,omitempty"`
	Time      time.Time         `json:"time,omitzero"`
	Deadline  *time.Time        `json:"deadline"`
	Stamp     Stamp             `json:"stamp,omitzero"`
	Duration  time.Duration     `json:"duration,omitempty"`
	Address   netip.Addr        `json:"address,omitzero" jsonschema:"format=ipv4"`
	IP        net.IP            `json:"ip,omitempty" jsonschema:"format=ipv6"`
	Big       *big.Int          `json:"big"`
	Shout     Shout             `json:"shout,omitempty" jsonschema:"maxLength=5"`
	OneOrMany OneOrMany         `json:"oneOrMany,omitempty" jsonschema:"oneof_type=string;array"`

	QuotedInt    int64    `json:"quotedInt,string,omitempty"`
	QuotedSmall  uint8    `json:"quotedSmall,string,omitempty"`
	QuotedFloat  *float64 `json:"quotedFloat,string"`
	QuotedBool   bool     `json:"quotedBool,string,omitempty"`
	QuotedString string   `json:"quotedString,string,omitempty"`
	QuotedRank   Priority `json:"quotedRank,string,omitempty"`
	NotQuoted    []int    `json:"notQuoted,string,omitempty"` //nolint:staticcheck // encoding/json ignores the option here.
}

// Blob is a named []byte.
type Blob []byte

// Octet is a named byte, a list of which is a list of numbers.
type Octet byte

// Stamp decodes as the time that it embeds.
type Stamp struct{ time.Time }

// Shout is text in capitals.
type Shout string

// UnmarshalText refuses empty text.
func (s *Shout) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return fmt.Errorf("nothing to shout")
	}
	*s = Shout(strings.ToUpper(string(text)))
	return nil
}

// OneOrMany is a string or a list of them.
type OneOrMany []string

// UnmarshalJSON takes either.
func (o *OneOrMany) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*o = OneOrMany{""}
		return json.Unmarshal(data, &(*o)[0])
	}
	return json.Unmarshal(data, (*[]string)(o))
}

// Enums has types with constants, of which only some are enums.
type Enums struct {
	Status   Status           `json:"status"`
	Previous *Status          `json:"previous"`
	History  []Status         `json:"history,omitempty"`
	Final    Status           `json:"final,omitempty" jsonschema:"enum=done,enum=failed"`
	Custom   Status           `json:"custom,omitempty" structgen:"open"`
	Priority Priority         `json:"priority,omitempty"`
	Currency billing.Currency `json:"currency,omitempty"`
	Month    time.Month       `json:"month,omitempty"`
	Access   Access           `json:"access,omitempty"`
	Size     Size             `json:"size,omitempty"`
}

// Status is a string enum.
type Status string

// The values of Status.
const (
	Running Status = "in_progress"
	Done    Status = "done"
	Failed  Status = "failed"
)

// Priority is an integer enum.
type Priority uint8

// The values of Priority.
const (
	Low Priority = iota + 1
	Medium
	High
)

// Access is a set of flags.
type Access uint8

// The flags of Access.
const (
	Read Access = 1 << iota
	Write
)

// Size is a quantity.
type Size int64

// The units of Size.
const (
	Kilobyte Size = 1000
	Megabyte      = 1000 * Kilobyte
)

// Tagged has the keywords of the jsonschema tag.
type Tagged struct {
	Code    string          `json:"code" jsonschema:"pattern=^[a-z]{1\\,3}$"`
	Name    string          `json:"name,omitempty" jsonschema:"minLength=2,maxLength=4"`
	Day     string          `json:"day,omitempty" jsonschema:"format=date"`
	Version int             `json:"version,omitempty" jsonschema:"const=2"`
	Agreed  bool            `json:"agreed,omitempty" jsonschema:"const=true"`
	Percent int8            `json:"percent,omitempty" jsonschema:"minimum=0,maximum=100,multipleOf=5"`
	Wide    int             `json:"wide,omitempty" jsonschema:"maximum=5000000000"`
	Ratio   float64         `json:"ratio,omitempty" jsonschema:"exclusiveMinimum=0,exclusiveMaximum=1"`
	Whole   float64         `json:"whole,omitempty" jsonschema:"type=integer"`
	Step    float32         `json:"step,omitempty" jsonschema:"enum=0.5,enum=2"`
	Tags    []string        `json:"tags,omitempty" jsonschema:"minItems=1,maxItems=3,uniqueItems,minLength=1"`
	Amounts []billing.Money `json:"amounts,omitempty" jsonschema:"uniqueItems"`
	Counts  map[string]int  `json:"counts,omitempty" jsonschema:"minProperties=1,maxProperties=2"`
	Key     any             `json:"key,omitempty" jsonschema:"oneof_type=string;integer"`
	Object  json.RawMessage `json:"object,omitempty" jsonschema:"type=object"`
	Given   *int            `json:"given" jsonschema:"required,minimum=1"`
	Comment string          `json:"comment" jsonschema:"nullable,minLength=1"`
	Fee     billing.Money   `json:"fee,omitzero" jsonschema:"nullable"`
	Mood    Status          `json:"mood,omitempty" jsonschema:"nullable"`
	Notes   []string        `json:"notes,omitempty" jsonschema:"nullable"`
	Contact Contact         `json:"contact,omitzero"`
}

// Contact needs exactly one way to get in touch.
type Contact struct {
	Phone string `json:"phone,omitempty" jsonschema:"oneof_required=phone"`
	Fax   string `json:"fax,omitempty" jsonschema:"oneof_required=fax"`
}

// Defaults has a default on each kind of field.
type Defaults struct {
	Name    string        `json:"name"`
	Retries int           `json:"retries" jsonschema:"default=3"`
	Status  Status        `json:"status" jsonschema:"default=done"`
	Limit   *float64      `json:"limit" jsonschema:"default=0.5"`
	Ports   []int         `json:"ports" jsonschema:"default=80,default=443"`
	Timeout time.Duration `json:"timeout" jsonschema:"default=1000"`
	Serial  uint64        `json:"serial,string" jsonschema:"default=7"`
}
