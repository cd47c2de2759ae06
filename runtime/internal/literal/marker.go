package literal

// Tier 2 passes its decisions to the generated decoder as markers in the JSON.
// The first two are followed by an index and a space.
const (
	VariantMarker   = '#' // before a value: the index of its variant in the union
	ReferenceMarker = '$' // instead of a value: the index of its decoded form among the references
	MergeMarker     = '@' // before an item or a map's key: it continues the existing last item, or that entry
)
