package syntax

import (
	"strings"

	"github.com/structgen/structgen/runtime/internal/diagnostic"
	"github.com/structgen/structgen/runtime/internal/literal"
	"github.com/structgen/structgen/runtime/schema"
)

// parseToken reads an unquoted value up to the next delimiter. That makes an
// expression such as 2 * 3 one token, which no type accepts.
func (p *Parser) parseToken(index int) {
	start, end := p.offset, p.offset
	for hasParenthesis := false; ; {
		c, size := p.source.PeekDelimiter(end)
		if size == 0 || p.isTokenEnd(c, end) || c == ')' && !hasParenthesis && len(p.stack) > 0 {
			break
		}
		end, hasParenthesis = end+size, hasParenthesis || c == '('
	}
	token := strings.TrimRightFunc(p.source.Text[start:end], func(c rune) bool { return c == ' ' || c == '\t' || isNonASCIISpace(c) })
	if token == "" {
		p.fail(start, "a value")
		return
	}
	p.offset, p.result.LastQuote = start+len(token), 0
	node := &p.nodes[index]
	node.Kind, node.Text = classifyToken(token)
	if node.Kind == schema.KindString {
		node.Flags |= IsUnquoted
	}
	if p.Strict && !p.source.Has(end) && len(p.stack) > 0 {
		p.fail(end, "the rest of the value")
	}
	if node.Kind == schema.KindString || node.Text != token {
		p.addFix(diagnostic.FixUnquotedToken, start, p.offset)
	}
}

func (p *Parser) isTokenEnd(c rune, offset int) bool {
	switch c {
	case ',', ':', '{', '}', '[', ']', '\n', '\r', '"', '`', '“':
		return true
	case '\'', '#':
		return offset > 0 && p.source.Text[offset-1] == ' ' && len(p.stack) > 0
	case '/':
		return p.isComment(offset)
	}
	return c == '<' && p.isTerminator(offset)
}

// classifyToken returns the kind of an unquoted token, and its text in JSON's syntax.
func classifyToken(token string) (schema.Kind, string) {
	switch token {
	case "true", "True":
		return schema.KindBoolean, "true"
	case "false", "False":
		return schema.KindBoolean, "false"
	case "null", "None":
		return schema.KindNull, "null"
	}
	number := token
	if token[0] == '.' || strings.HasPrefix(token, "-.") {
		number = strings.Replace(token, ".", "0.", 1)
	} else if token[0] == '+' && literal.IsDigit(literal.ByteAt(token, 1)) {
		number = token[1:]
	}
	if literal.IsNumber(number) {
		return schema.KindNumber, number
	}
	return schema.KindString, token
}
