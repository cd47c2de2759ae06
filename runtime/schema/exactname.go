package schema

// RequireExactNames makes the named properties of o match only their own keys
// and aliases, as the json option "case:strict" does. It returns o.
func RequireExactNames(o *Object, names ...string) *Object {
	o.buildIndex()
	for _, name := range names {
		delete(o.names.normalized, NormalizeName(name))
	}
	return o
}
