package dialect

// requireTags makes the constant properties of a union's objects required. One
// with a default is optional to a validator, but may be all that tells them apart.
func requireTags(union *shape) {
	objects := objectsIn(union, map[*shape]bool{})
	if len(objects) < 2 {
		return
	}
	for _, object := range objects {
		for i, p := range object.properties {
			if value := resolve(p.shape); value != nil && len(value.enum) == 1 {
				object.properties[i].required = true
			}
		}
	}
}

// objectsIn returns the objects that s can be.
func objectsIn(s *shape, seen map[*shape]bool) (objects []*shape) {
	if s = resolve(s); s == nil || seen[s] {
		return nil
	}
	if seen[s] = true; s.kind == "object" {
		return []*shape{s}
	}
	for _, variant := range s.variants {
		objects = append(objects, objectsIn(variant, seen)...)
	}
	return objects
}

// resolve follows references, and returns nil if they go round in a circle.
func resolve(s *shape) *shape {
	for range maxDepth {
		if s == nil || s.ref == nil {
			return s
		}
		s = s.ref.shape
	}
	return nil
}
