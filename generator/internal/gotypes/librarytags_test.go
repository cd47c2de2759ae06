package gotypes

import "testing"

func TestFreeTextAndLenientKeywords(t *testing.T) {
	expectFields(t, [][2]string{
		{`string 'jsonschema:"File to read, relative to the root"'`, `{"description":"File to read, relative to the root","type":"string"}`},
		{`int 'jsonschema:"Row count, default=10, required"'`, `{"description":"Row count, default=10, required","type":"integer"}`},
		{`string 'jsonschema:"title"'`, `{"description":"title","type":"string"}`},
		{`string 'jsonschema:"Unit,enum=c,enum=f"'`, `{"description":"Unit","type":"string","enum":["c","f"]}`},
		{`string 'jsonschema:"description=City, state or country,minLength=1"'`, `{"description":"City, state or country","type":"string","minLength":1}`},
		{`string 'json:",omitempty" jsonschema:"required, description=x"'`, `{"description":"x","type":"string"}`},
		{`string 'json:",omitempty" jsonschema:"required=True"'`, `{"type":"string"}`},
		{`string 'jsonschema:"required=false"'`, `optional {"type":"string"}`},
		{`string 'jsonschema:"readOnly=true" jsonschema_extras:"x-order=1"'`, `{"type":"string","readOnly":true,"x-order":"1"}`},

		{`string 'jsonschema:"enum=a,b"'`, `{"type":"string","enum":["a","b"]} warning: write enum=b`},
		{`string 'jsonschema:"pattern=a{1,3}"'`, `{"type":"string","pattern":"a{1,3}"} warning: is read with its comma`},
		{`int 'jsonschema:"min=1"'`, `{"type":"integer"} warning: did you mean minimum`},
		{`int 'jsonschema:"example=ten"'`, `{"type":"integer"} warning: example=ten does not fit`},
		{`int 'jsonschema:"minimum=.5"'`, `{"type":"integer"} warning: is not a JSON number`},
		{`string 'jsonschema:"minLength"'`, `{"type":"string"} warning: minLength has no value`},
		{`string 'jsonschema:"minLength=-1"'`, `{"type":"string"} warning: is not a count`},
		{`string 'jsonschema:"nullable=yes"'`, `{"type":"string"} warning: neither true nor false`},
		{`string 'jsonschema:"minimum=1"'`, `{"type":"string"} warning: (minLength, maxLength)`},
		{`any 'jsonschema:"minLength=1"'`, `{} warning: needs a JSON type`},
		{`Defaulted`, `{} warning: the tags of its field N are ignored`},

		{`string 'jsonschema:"requierd"'`, `error: unknown keyword "requierd"; did you mean required?`},
		{`string 'jsonschema:"A name,minLenght=1"'`, `error: unknown keyword "minLenght"`},
	})
}

func TestSeparateTags(t *testing.T) {
	expectFields(t, [][2]string{
		{`string 'description:"a, b" enum:"c,f"'`, `{"description":"a, b","type":"string","enum":["c","f"]}`},
		{`int 'json:",omitempty" required:"true" maximum:"120"'`, `{"type":"integer","maximum":120}`},
		{`int 'required:"false" nullable:"true"'`, `optional {"anyOf":[{"type":"integer"},{"type":"null"}]}`},
		{`string 'enum:"b,a" jsonschema:"enum=a,enum=b"'`, `{"type":"string","enum":["a","b"]}`},
		{`int 'default:"5s"'`, `{"type":"integer"} warning: default is ignored`},

		{`string 'enum:"a,c" jsonschema:"enum=a,enum=b"'`, `error: enum ["a" "c"] in the enum tag contradicts`},
		{`int 'maximum:"2" jsonschema:"maximum=3"'`, `error: maximum=2 contradicts maximum=3`},
		{`int 'required:"false" jsonschema:"required"'`, `error: required=false contradicts required=true`},
	})
}

func TestValidatorTags(t *testing.T) {
	expectFields(t, [][2]string{
		{`int 'validate:"min=1,max=5"'`, `{"type":"integer","minimum":1,"maximum":5}`},
		{`string 'json:",omitempty" binding:"required,oneof=a b"'`, `{"type":"string","enum":["a","b"]}`},
		{`string 'validate:"required"'`, `{"type":"string","minLength":1}`},
		{`*int 'validate:"required"'`, `{"anyOf":[{"type":"integer"}]}`},
		{`int 'json:",omitempty" validate:"omitempty,min=1,max=5"'`, `optional {"type":"integer","minimum":0,"maximum":5}`},
		{`string 'validate:"omitempty,email"'`, `{"type":"string","anyOf":[{"format":"email"},{"const":""}]}`},
		{`[]string 'validate:"max=2,dive,len=3"'`, `{"type":"array","items":{"type":"string","minLength":3,"maxLength":3},"maxItems":2}`},
		{`int 'validate:"gtfield=G"'`, `{"type":"integer"} warning: the validate rule "gtfield=G" is not enforced`},

		{`int 'validate:"required" required:"false"'`, `error: required=false contradicts the validator rule`},
		{`int 'validate:"min=6" jsonschema:"maximum=5"'`, `error: validate:"min=6": the lower bound is above`},
		{`Status 'validate:"oneof=x y"'`, `error: validate:"oneof=x y": the rules contradict`},
	})
}
