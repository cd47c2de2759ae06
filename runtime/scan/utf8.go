package scan

// utf8.ValidString mispredicts a branch at each change of character size. This
// automaton has no branches. A state is a shift count, and selects six bits of a byte's row.

const (
	stateInvalid = 6 * iota
	stateAccept
	stateNeeds1 // continuation bytes
	stateNeeds2
	stateNeeds3
	stateAfterE0 // These restrict the next byte, to rule out overlong forms, surrogates and code points above U+10FFFF.
	stateAfterED
	stateAfterF0
	stateAfterF4
)

var utf8Transitions = func() (rows [256]uint64) {
	for _, t := range []struct{ from, low, high, to int }{
		{stateAccept, 0x00, 0x7f, stateAccept}, {stateAccept, 0xc2, 0xdf, stateNeeds1},
		{stateAccept, 0xe1, 0xec, stateNeeds2}, {stateAccept, 0xee, 0xef, stateNeeds2}, {stateAccept, 0xf1, 0xf3, stateNeeds3},
		{stateAccept, 0xe0, 0xe0, stateAfterE0}, {stateAfterE0, 0xa0, 0xbf, stateNeeds1},
		{stateAccept, 0xed, 0xed, stateAfterED}, {stateAfterED, 0x80, 0x9f, stateNeeds1},
		{stateAccept, 0xf0, 0xf0, stateAfterF0}, {stateAfterF0, 0x90, 0xbf, stateNeeds2},
		{stateAccept, 0xf4, 0xf4, stateAfterF4}, {stateAfterF4, 0x80, 0x8f, stateNeeds2},
		{stateNeeds1, 0x80, 0xbf, stateAccept}, {stateNeeds2, 0x80, 0xbf, stateNeeds1}, {stateNeeds3, 0x80, 0xbf, stateNeeds2},
	} {
		for c := t.low; c <= t.high; c++ {
			rows[c] |= uint64(t.to) << t.from
		}
	}
	return rows
}()

func isValidUTF8(text string) bool {
	state, rows := uint64(stateAccept), &utf8Transitions
	for ; len(text) >= 4; text = text[4:] {
		state = rows[text[1]] >> (rows[text[0]] >> (state & 63) & 63)
		state = rows[text[3]] >> (rows[text[2]] >> (state & 63) & 63)
	}
	for i := range len(text) {
		state = rows[text[i]] >> (state & 63)
	}
	return state&63 == stateAccept
}
