package fallback

import (
	"reflect"

	"github.com/structgen/structgen/runtime/schema"
)

// callCache holds what the rules of one call have computed for each container.
// A scalar needs no entry: it is visited only when its parent is not cached.
type callCache struct {
	results          map[resultKey]result
	oversizedNumbers map[containerID][]violation
	containerClasses map[containerID]int
	classes          map[classKey]int
}

type callCacheKey struct{}

type resultKey struct {
	subschema subschema
	container containerID
}

// containerID is the identity of a map or a slice. The address is a pointer,
// not an integer, so that the memory cannot be reused during the call.
type containerID struct {
	address any
	length  int
}

func newCallCache() *callCache {
	return &callCache{
		results:          map[resultKey]result{},
		oversizedNumbers: map[containerID][]violation{},
		containerClasses: map[containerID]int{},
		classes:          map[classKey]int{},
	}
}

func getCallCache(call *schema.Call) *callCache {
	cache, ok := call.Cache[callCacheKey{}].(*callCache)
	if !ok {
		if call.Cache == nil {
			call.Cache = map[any]any{}
		}
		cache = newCallCache()
		call.Cache[callCacheKey{}] = cache
	}
	return cache
}

// identifyContainer returns false for a scalar or an empty container.
func identifyContainer(value any) (containerID, bool) {
	switch container := value.(type) {
	case object:
		if len(container) > 0 {
			return containerID{reflect.ValueOf(value).UnsafePointer(), len(container)}, true
		}
	case []any:
		if len(container) > 0 {
			return containerID{&container[0], len(container)}, true
		}
	}
	return containerID{}, false
}
