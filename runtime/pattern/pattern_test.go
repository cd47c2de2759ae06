package pattern

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/structgen/structgen/runtime/schema"
)

func TestTranslate(t *testing.T) {
	for _, same := range []string{
		``, `^[a-z0-9_-]{1,64}$`, `^\d+\.\d+\/\w\b`, `[\w-.]+`, `[a-z-_]`, `[\s\S]*`, `[.[]`, `(?<year>\d{4})`, `é\x41\0\101`,
		`(?i)\Aabc\z`, `(?P<n>[[:alpha:]])`, `(?s).`, `\Q.\s\E`, `\pL\p{^Greek}\x{E9}`, `a{,2}`,
	} {
		if got, ok := Translate(same); !ok || got != same {
			t.Errorf("Translate(%#q) = %#q, %v; expected it unchanged", same, got, ok)
		}
	}
	for ecma, expected := range map[string]string{
		`\u00e9\u{1F600}\uD83D\ude00`:     `\x{E9}\x{1F600}\x{1F600}`,
		`\S[,\s]`:                         `[^\s\v\p{Z}\x{FEFF}][,\s\v\p{Z}\x{FEFF}]`,
		`(?s:.).`:                         `(?s:.)[^\n\r\x{2028}\x{2029}]`,
		`\p{Letter}\P{Script=Greek}\cJ\é`: `\p{L}\P{Greek}\x{0A}é`,
		`(?<é>[^])\Z`:                     `([\s\S])\z`,
	} {
		if got, ok := Translate(ecma); !ok || got != expected {
			t.Errorf("Translate(%#q) = %#q, %v; expected %#q", ecma, got, ok, expected)
		}
	}
}

func TestBothEnginesMatchLikeECMAScript(t *testing.T) {
	for _, test := range []struct {
		ecma, match, mismatch string
		linear                bool
	}{
		{`^a$`, "a", "a\n", true},
		{`^.$`, "😀", "\r", true},
		{`^.$`, "\u0085", "\u2028", true},
		{`^(?s).(?-s:.)$`, "\na", "\n\n", true},
		{`^\d\w$`, "1a", "١é", true},
		{`a\b`, "aé", "ab", true},
		{`a\B`, "ab", "aé", true},
		{`^[^]$`, "\n", "", true},
		{`[]|a`, "a", "]", true},
		{`^[\s-x]+$`, "\u00a0-x", "a", true},
		{`^[a-\d]+$`, "a-1", "b", true},
		{`^[\w-.-_]+$`, "a-._", "@", true},
		{`^[+-\-]$`, ",", ".", true},
		{`^[\--0]$`, ".", ",", true},
		{`^[a-z-[x]$`, "[", "A", true},
		{`^[[:a]$`, ":", "b", true},
		{`^[^\S\n]$`, "\u3000", "\n", true},
		{`^[\b]\cI\t\7\x41\y$`, "\b\t\t\aAy", "b", true},
		{`^[\uD83D\uDE00-\uD83D\uDE4F]$`, "😁", "a", true},
		{`^\p{gc=Uppercase_Letter}\P{L}$`, "É1", "é1", true},
		{`(?i)\A(?P<n>[[:alpha:]])\Q.\Eb\z`, "a.B", "axB", true},
		{`^]a{,2}{x}b{2}$`, "]a{,2}{x}bb", "]aa{x}bb", true},
		{`^[[:^alpha:]][[:digit:]_]$`, "é_", "a1", true},
		{`^\p{Old_Italic}\P{Greek}$`, "𐌀a", "𐌀α", true},
		{`^(?=.*\d)(?!a).{3}$`, "b1c", "a1c", false},
		{`(?<!\$)\b\d`, "€5", "$5", false},
		{`^(?<q>['"])(x)\k<q>1\2$`, `'x'1x`, `'x"1x`, false},
		{`^(?:(a)|b)\1$`, "b", "a", false},
		{`^a{2,2000}$`, "aa", "a", false},
		{`^(?=.)[\P{Lu}\p{L}]+$`, "A", "", false},
		{`^(?=.)(?:\P{L}|\P{N})$`, "a", "ab", false},
		{`^(?:(?<n>a)|(?<n>b))\k<n>$`, "bb", "b", false},
		{`^(?:(\w)\1)+$`, "aabb", "aaba", false},
		{`^(?:(.)(?!.*\1))*$`, "abc", "aba", false},
		{`^(')?a\1$`, "a", "'a", false},
		{`^(\w)+\1$`, "abb", "aba", false},
		{`^a{01}$`, "a", "a{01}", true},
		{`^a{1,02}b{00,}$`, "aa", "aaa", true},
		{`(?m:^b$)`, "a\rb\u2028", "ab", false},
		{`^(?=.)(?i:s)$`, "\u017f", "t", false},
		{`^(?i:[^k]\W)a$`, "b-a", "\u212a-a", true},
		{`^(?i:\P{Lu})a$`, "Aa", "AA", true},
		{`(?i:a\b)`, "A-", "a\u017f", false},
		{`^\p{White_Space}$`, "\u0085", "a", true},
		{`^\p{ASCII}\P{ASCII}$`, "\x7fé", "éé", true},
		{`^[\p{space}-z]+$`, "\u3000-z", "y", true},
		{`^[^\P{Alphabetic}a]$`, "\u0345", "a", true},
		{`^\p{Lower}\p{Uppercase}$`, "ªⅧ", "ªǅ", true},
		{`^\p{ID_Start}\p{IDC}$`, "℘·", "\u2e2f·", true},
		{`^\p{Any}[a\P{Any}]$`, "\na", "\nb", true},
		{`^\p{sc=Latn}\P{Script=Hani}$`, "éa", "é字", true},
		{`^(?=\p{Assigned})\P{Cased_Letter}$`, "1", "\uffff", false},
	} {
		p := MustCompile(test.ecma)
		re2, ok := Translate(test.ecma)
		if ok != test.linear || p.String() != test.ecma {
			t.Errorf("%#q: Translate = %#q, %v; String = %#q", test.ecma, re2, ok, p)
		}
		for s, expected := range map[string]bool{test.match: true, test.mismatch: false} {
			var call schema.Call
			if got := p.Match(&call, s); got != expected || call.Err != nil {
				t.Errorf("%#q: Match(%q) = %v, %v", test.ecma, s, got, call.Err)
			}
			if ok && regexp.MustCompile(re2).MatchString(s) != expected {
				t.Errorf("%#q as %#q on %q: expected %v", test.ecma, re2, s, expected)
			}
		}
	}
}

func TestWhitespaceClassesAreComplements(t *testing.T) {
	space, other := regexp.MustCompile("["+whitespace+"]"), regexp.MustCompile("["+nonWhitespace+"]")
	for c := range rune(0x10010) {
		expected := unicode.IsSpace(c) && c != 0x85 || c == 0xFEFF
		if space.MatchString(string(c)) != expected || other.MatchString(string(c)) == expected {
			t.Errorf("%U: expected space = %v", c, expected)
		}
	}
}

func TestPropertiesAndTheirComplements(t *testing.T) {
	names := slices.Concat(slices.Collect(maps.Keys(derived)), slices.Collect(maps.Keys(scripts)), slices.Collect(maps.Keys(abbreviations)))
	for _, name := range names {
		in, out := `[\p{`+name+`}]`, `[\P{`+name+`}]`
		var matchers []func(string) bool
		for _, ecma := range []string{in, out} {
			re2, ok := Translate(ecma)
			if !ok {
				t.Fatalf("%s has no translation", ecma)
			}
			matchers = append(matchers, regexp.MustCompile(re2).MatchString, MustCompile(ecma).MatchString)
		}
		for c := rune(0); c <= unicode.MaxRune; c += 1 + c/200 {
			s := string(c)
			if expected := matchers[0](s); matchers[1](s) != expected || matchers[2](s) == expected || matchers[3](s) == expected {
				t.Fatalf("%s and %s disagree on %U", in, out, c)
			}
		}
	}
}

func TestMalformed(t *testing.T) {
	for ecma, expected := range map[string]string{
		`[a`: "missing ]", `[a-`: "missing ]", `a\`: "trailing backslash", `(.`: "`(.`", `a)`: "unexpected )", `[z-a]`: "reverse order",
		`\k<n>`: "backreference", `\p{Emoji}`: "property Emoji", `\p{`: `malformed \p`, `\u{110000}`: "110000",
		`[[:vowel:]]`: "class [:vowel:]",
	} {
		if re2, ok := Translate(ecma); ok {
			t.Errorf("Translate(%#q) = %#q", ecma, re2)
		}
		if _, err := Compile(ecma); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Compile(%#q): %v; expected %q", ecma, err, expected)
		}
	}
}

func TestBackreferencesThatTheEngineWouldMisjudge(t *testing.T) {
	for ecma, expected := range map[string]string{
		`^(?:(a)|b)*\1c$`:     "can skip group 1",
		`^(?:(a)?b\1){2}$`:    "can skip group 1",
		`^(x)(?:\2(a))+$`:     "can skip group 2",
		`^(a*)*\1$`:           "can skip group 1",
		`^(?:(?=(a)))?\1$`:    "can skip group 1",
		`(?i:(s)\1)`:          "it ignores case",
		`(?<n>a)(?<n>b)\k<n>`: "duplicate group name n",
	} {
		if _, err := Compile(ecma); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Compile(%#q): %v; expected %q", ecma, err, expected)
		}
	}
}
