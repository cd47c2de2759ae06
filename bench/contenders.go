package main

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	"github.com/kaptinlin/jsonrepair"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/structgen/structgen/runtime"
)

// The contenders, as they are named in cells and tables.
const (
	ours           = "structgen"
	peerGoccy      = "goccy"
	peerSonic      = "sonic"
	peerV2         = "json-v2"
	peerStandard   = "encoding-json"
	goccyValidated = "goccy+santhosh"
	sonicValidated = "sonic+santhosh"
	sonicRepaired  = "kaptinlin+sonic"
)

var (
	plainPeers      = []string{peerGoccy, peerSonic, peerV2, peerStandard}
	validatingPeers = []string{goccyValidated, sonicValidated}
)

func contenders[T any](parser *runtime.Parser[T]) map[string]decoder[T] {
	schema := jsonschema.MustCompileString("schema.json", string(parser.Schema()))
	return map[string]decoder[T]{
		ours:           parse(parser),
		peerGoccy:      decodeGoccy[T],
		peerSonic:      decodeSonic[T],
		peerV2:         func(text string, v *T) error { return jsonv2.Unmarshal(bytesOf(text), v) },
		peerStandard:   func(text string, v *T) error { return json.Unmarshal(bytesOf(text), v) },
		goccyValidated: validated(schema, decodeGoccy[any], decodeGoccy[T]),
		sonicValidated: validated(schema, decodeSonic[any], decodeSonic[T]),
		sonicRepaired: func(text string, v *T) error {
			repaired, err := jsonrepair.Repair(text)
			if err != nil {
				return err
			}
			return decodeSonic(repaired, v)
		},
	}
}

func parse[T any](parser *runtime.Parser[T]) decoder[T] {
	return func(text string, v *T) (err error) {
		*v, err = parser.Parse(text)
		return err
	}
}

var noCopy = []goccy.DecodeOptionFunc{goccy.DecodeNoCopyString()}

func decodeGoccy[T any](text string, v *T) error {
	return goccy.UnmarshalOf(bytesOf(text), v, noCopy...)
}

func decodeSonic[T any](text string, v *T) error { return sonic.UnmarshalString(text, v) }

// bytesOf spares the peers that take bytes a copy. None of them writes to its input.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// validated decodes twice, since santhosh validates only untyped values.
func validated[T any](schema *jsonschema.Schema, untyped decoder[any], typed decoder[T]) decoder[T] {
	return func(text string, v *T) error {
		var document any
		if err := untyped(text, &document); err != nil {
			return err
		}
		if err := schema.Validate(document); err != nil {
			return err
		}
		return typed(text, v)
	}
}

// afterCut is the cheapest way to get a peer past prose that has no braces.
func afterCut[T any](decode decoder[T]) decoder[T] {
	return func(text string, v *T) error {
		return decode(text[strings.IndexByte(text, '{'):strings.LastIndexByte(text, '}')+1], v)
	}
}
