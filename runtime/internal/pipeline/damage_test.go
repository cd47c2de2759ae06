package pipeline_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/structgen/structgen/runtime/internal/sample"
	"github.com/structgen/structgen/runtime/internal/verify"
)

// phrases make up the strings of random values.
var phrases = []string{
	"plain words", "Zoë ordered 2", "東京へ送る", "😀", "it's late", "the buyers' copy", "a, b and c", "see: below", "50% off", "$5 or $6",
	`a "quoted" word`, `"Yes," she said`, `called "x", then "y"`, `a 12" pipe`, `f("a", "b")`, `["a", "b"]`, `{"k": "v"}`, `d["k"]`, `<b class="x">`,
	`the "" string`, "two\nlines", "tab\there", "```go\nx := 1\n```", "<think>", "</think>", "// no comment", "# none", "/* nor this */", "{braces}", "[1]", "}", "]",
	`C:\Users\me`, `\d+\.\w`, `$\frac{1}{2} \times \pi$`, "snake_case", "http://example.com/a?b=c", "True", "null", "...",
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func some[T any](rng *rand.Rand, most int, one func() T) (all []T) {
	for range rng.IntN(most + 1) {
		all = append(all, one())
	}
	return all
}

// randomValue returns a value and the name of its parser.
func randomValue(rng *rand.Rand) (any, string) {
	text := func() string {
		words := some(rng, 2, func() string { return pick(rng, phrases...) })
		return strings.Join(slices.Insert(words, rng.IntN(len(words)+1), pick(rng, "north", "blue box", "Lee")), pick(rng, " ", ". "))
	}
	item := func() sample.Item { return sample.Item{Title: text(), Count: rng.IntN(2000)} }
	switch rng.IntN(6) {
	case 0:
		return sample.Answer{Reasoning: text(), Answer: text()}, "Answer"
	case 1:
		return sample.Items(append(some(rng, 3, item), item())), "Items"
	case 2:
		return sample.Names(append(some(rng, 3, text), text())), "Names"
	}
	order := sample.Order{
		Customer: text(), Status: pick(rng, sample.Open, sample.OnHold, sample.Shipped), Total: float64(rng.IntN(1e6)-1e4) / 100,
		Paid: rng.IntN(2) == 0, Tags: some(rng, 3, text), Items: some(rng, 2, item), Note: pick(rng, "", text()),
	}
	if rng.IntN(2) == 0 {
		order.Address, order.Stock = &sample.Address{Street: text(), City: text()}, map[string]int{"east": rng.IntN(9), "far west": 1}
	}
	return order, "Order"
}

// damages are the ways in which a writer deviates from JSON. Each keeps what the value says.
var damages = []string{
	"inner quotes", "raw control", "single quotes", "curly quotes", "unquoted keys", "unquoted enums", "trailing commas", "missing commas",
	"doubled commas", "comments", "python", "full-width", "doubled braces", "backslashes", "quoted scalars", "key case", "enum case",
	"single item", "stringified", "unknown keys", "repeated keys", "wrapper", "surplus delimiter", "fence", "prose", "reasoning", "said twice",
}

// writer writes a value with some of the damages.
type writer struct {
	rng    *rand.Rand
	has    map[string]bool
	indent bool
	tokens *json.Decoder
}

func damaged(rng *rand.Rand, value any, kinds ...string) string {
	w := writer{rng: rng, has: map[string]bool{}, indent: rng.IntN(3) > 0, tokens: json.NewDecoder(strings.NewReader(verify.JSON(value)))}
	w.tokens.UseNumber()
	for _, kind := range kinds {
		w.has[kind] = true
	}
	w.indent = w.indent || w.has["missing commas"]
	text := w.value("", 0)
	for _, around := range [][]string{
		{"wrapper", `{"result": %s}`, "{\n\"data\": %s\n}"},
		{"surplus delimiter", "%s}", "%s\n]"},
		{"fence", "```json\n%s\n```", "```\n%s\n```\n", "```JSON\n%s", "<json>%s</json>", "<tool_call>\n%s\n</tool_call>"},
		{"said twice", "%[1]s\n\nOnce more:\n%[1]s"},
		{"prose", "Sure! Here it is:\n\n%s\n\nAnything else?", "As {name} asked [1]:\n%s", "\ufeff%s\nI used \"care\" (see [2])."},
		{"reasoning", "<think>Maybe {\"title\": \"x\", \"count\": 1} or [\"a\"]</think>\n%s", "[\"a\"] is no good.\n</think>\n\n%s"},
	} {
		if w.has[around[0]] {
			text = fmt.Sprintf(pick(rng, around[1:]...), text)
		}
	}
	return text
}

func (w *writer) sometimes(kind string) bool { return w.has[kind] && w.rng.IntN(2) == 0 }

func (w *writer) value(key string, depth int) string {
	if key == "address" && w.sometimes("stringified") {
		var raw json.RawMessage
		_ = w.tokens.Decode(&raw)
		return verify.JSON(string(raw))
	}
	token, _ := w.tokens.Token()
	switch token := token.(type) {
	case json.Delim:
		return w.container(token, key, depth)
	case string:
		if key == "status" && w.has["enum case"] {
			token = strings.ToUpper(strings.ReplaceAll(token, "_", " "))
		}
		if key == "status" && w.has["unquoted enums"] {
			return token
		}
		return w.quote(token)
	case bool:
		if w.has["python"] {
			return map[bool]string{true: "True", false: "False"}[token]
		}
	}
	if w.sometimes("quoted scalars") {
		return w.quote(fmt.Sprint(token))
	}
	return fmt.Sprint(token)
}

var singleBackslash = regexp.MustCompile(`\\\\([^\\"])`)

func (w *writer) quote(s string) string {
	body := verify.JSON(s)
	body = body[1 : len(body)-1]
	if w.has["backslashes"] {
		body = singleBackslash.ReplaceAllString(body, `\$1`)
	}
	if w.has["raw control"] {
		body = strings.NewReplacer(`\\`, `\\`, `\times`, `\times`, `\n`, "\n", `\t`, "\t").Replace(body)
	}
	plain := strings.ReplaceAll(body, `\"`, `"`)
	switch {
	case w.has["single quotes"] && w.has["inner quotes"]:
		return "'" + plain + "'"
	case w.has["single quotes"]:
		return "'" + strings.ReplaceAll(plain, "'", `\'`) + "'"
	case w.has["inner quotes"]:
		body = plain
	}
	if w.has["curly quotes"] {
		return "“" + body + "”"
	}
	return `"` + body + `"`
}

func (w *writer) container(opening json.Delim, parent string, depth int) string {
	comma, colon := ",", ": "
	if w.has["full-width"] {
		comma, colon = "，", "："
	}
	var members []string
	for w.tokens.More() {
		if opening == '[' {
			members = append(members, w.value("", depth+1))
			continue
		}
		token, _ := w.tokens.Token()
		key, written := token.(string), token.(string)
		if parent != "stock" && w.sometimes("key case") {
			written = strings.ToUpper(key[:1]) + strings.ReplaceAll(key[1:], "_i", "I")
		}
		if !w.has["unquoted keys"] || strings.ContainsFunc(written, unicode.IsSpace) {
			written = w.quote(written)
		}
		members = append(members, written+colon+w.value(key, depth+1))
		if w.sometimes("repeated keys") {
			members = append(members, members[len(members)-1])
		}
	}
	closing, _ := w.tokens.Token()
	if opening == '{' && parent != "stock" && w.sometimes("unknown keys") {
		members = append(members, `"mood"`+colon+pick(w.rng, `"calm"`, "0.5", `{"a": [1, null]}`))
	}
	if opening == '{' {
		w.rng.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	} else if len(members) == 1 && parent == "line_items" && w.has["single item"] {
		return members[0]
	}
	first, last, gap := opening.String(), fmt.Sprint(closing), " "
	if opening == '{' && w.has["doubled braces"] {
		first, last = "{{", "}}"
	}
	if w.indent {
		gap = "\n" + strings.Repeat("  ", depth+1)
		first, last = first+gap, gap[:len(gap)-2]+last
	}
	for i := range members {
		isLast := i == len(members)-1
		if !isLast && !w.sometimes("missing commas") || isLast && w.has["trailing commas"] {
			members[i] += comma
			if (opening == '{' || w.indent) && w.sometimes("doubled commas") {
				members[i] += comma
			}
		}
		if opening == '[' || parent == "stock" || isLast || !strings.HasSuffix(members[i], comma) {
			continue // A comment there may stand for data.
		}
		if w.indent && w.sometimes("comments") {
			members[i] += pick(w.rng, " // as given", " # it's checked", ` // see "terms"`)
		} else if w.sometimes("comments") {
			members[i] += " /* as given */"
		}
	}
	return first + strings.Join(members, gap) + last
}
