package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

type language struct {
	vocabulary []string
	space      string
}

var english = language{strings.Fields(`the a of to in is and when after before with for not every request handler cache
	timeout customer invoice retry queue worker returns fails missing should could update payment error response token
	session database index query slow twice during migration config value order refund account shipping address report
	connection limit check never always because empty list user page deployment version dependency test coverage`), " "}

var languages = []language{
	english,
	{strings.Fields(`die der und für über Größe Lieferung schnell Qualität zurück Gerät schön Preis nicht Verpackung würde Küche`), " "},
	{strings.Fields(`le la très qualité livraison reçu été déjà produit prix à côté problème fenêtre rapide conforme colis`), " "},
	{strings.Fields(`и в не товар доставка быстро качество цена заказ размер хороший упаковка пришёл очень спасибо`), " "},
	{strings.Fields(`商品 配送 品質 価格 注文 とても 良い 早い です ました が の は 、 。 サイズ 梱包 満足 👍`), ""},
}

func (l language) words(r *rand.Rand, least, most int) string {
	return strings.Join(List(r, least, most, l.word), l.space)
}

func (l language) word(r *rand.Rand) string { return Pick(r, l.vocabulary...) }

// Word draws an English word.
func Word(r *rand.Rand) string { return english.word(r) }

// Words draws from least to most English words.
func Words(r *rand.Rand, least, most int) string { return english.words(r, least, most) }

// Path draws the path of a source file.
func Path(r *rand.Rand) string { return fmt.Sprintf("internal/%s/%s.go", Word(r), Word(r)) }

// sentence quotes a word in one case of five.
func sentence(r *rand.Rand) string {
	middle := Word(r)
	if r.IntN(5) == 0 {
		middle = `"` + middle + `"`
	}
	text := Words(r, 3, 8) + " " + middle + " " + Words(r, 3, 8) + "."
	return strings.ToUpper(text[:1]) + text[1:]
}

// In a statement, each @ stands for a word.
var statements = []string{
	"@, err := s.@(ctx, @)\n\tif err != nil {\n\t\treturn fmt.Errorf(\"@ %q: %w\", @, err)\n\t}",
	"for i, @ := range @ {\n\t\t@[i] = strings.TrimSpace(@.Name)\n\t}",
	"// @ @ @ @ @ @ @ @.",
	"log.Printf(\"@ @ @: %d\\n\", len(@))",
	"@ := map[string]int{\"@\": 1, \"@\": 2}",
	"if @ > 0 && @[0] == '#' {\n\t\t@ = append(@, @...)\n\t}",
	"defer @.Close()",
	"@.Timeout = 30 * time.Second",
}

func code(r *rand.Rand, size int) string {
	function := func(r *rand.Rand) string {
		body := List(r, 3, 9, func(r *rand.Rand) string { return Pick(r, statements...) })
		text := "func (s *Server) @(ctx context.Context, @ string) error {\n\t" + strings.Join(body, "\n\t") + "\n\treturn nil\n}\n"
		for strings.Contains(text, "@") {
			text = strings.Replace(text, "@", Word(r), 1)
		}
		return text
	}
	return "package server\n\n" + strings.Join(Fill(r, size, function), "\n")
}
