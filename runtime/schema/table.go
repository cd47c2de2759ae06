package schema

// Table holds the types that others refer to by name.
type Table map[string]*Type

// Ref refers to an entry of the table. Go does not allow a variable's
// initializer to refer to that variable, so recursive types need names.
func Ref(name string) *Type { return &Type{reference: name} }

// Nullable returns the type that accepts null and the values of base.
func Nullable(base *Type) *Type { return &Type{Nullable: true, Base: base} }

// NewTable resolves each [Ref] in table, builds the indexes, and returns table.
func NewTable(table Table) Table {
	for name, t := range table {
		table.link(&t)
		table[name] = t
	}
	return table
}

func (table Table) link(slot **Type) {
	if name := (*slot).reference; name != "" {
		*slot = table[name]
	}
	t := *slot
	if t.isLinked {
		return
	}
	t.isLinked = true
	t.visitChildren(table.link)
	if t.Nullable {
		t.Kinds = t.Base.Kinds | KindNull
	}
	if t.Object != nil && t.Object.names.exact == nil {
		t.Object.buildIndex()
	}
}

// visitChildren calls visit with the address of each type that t is composed of.
func (t *Type) visitChildren(visit func(**Type)) {
	slots := []**Type{&t.Base, &t.Items}
	for i := range t.PrefixItems {
		slots = append(slots, &t.PrefixItems[i])
	}
	for i := range t.Variants {
		slots = append(slots, &t.Variants[i].Type)
	}
	if o := t.Object; o != nil {
		slots = append(slots, &o.Keys, &o.Values)
		for i := range o.Properties {
			slots = append(slots, &o.Properties[i].Type)
		}
	}
	for _, slot := range slots {
		if *slot != nil {
			visit(slot)
		}
	}
}

// CollectKeys returns the property names and aliases of t at every depth.
func (t *Type) CollectKeys() KeySet {
	keys, visited := KeySet{}, map[*Type]bool{}
	var visit func(**Type)
	visit = func(slot **Type) {
		if t := *slot; !visited[t] {
			visited[t] = true
			for _, property := range t.Properties() {
				keys.Add(property.Name)
				keys.Add(property.Aliases...)
			}
			t.visitChildren(visit)
		}
	}
	visit(&t)
	return keys
}
