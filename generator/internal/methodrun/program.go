package methodrun

import (
	"fmt"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/structgen/structgen/generator/internal/methodrun/driver"
)

// entryTemplate is built as a test, which sees unexported names and replaces
// the main function of package main. The prefix avoids the package's own names.
const entryTemplate = `package %s

import (
	structgenlog "log"
	structgenreflect "reflect"
	structgentesting "testing"

	structgendriver %q
%s)

func TestMain(*structgentesting.M) {
	if err := structgendriver.Run(%s,
%s	); err != nil {
		structgenlog.Fatal(err)
	}
}
`

// Unknown keys stay allowed, as they are in any struct that is not closed.
const reflectorTemplate = `func(t structgenreflect.Type) any {
		return (&structgeninvopop.Reflector{Anonymous: true, AllowAdditionalProperties: true, RequiredFromJSONSchemaTags: %t}).ReflectFromType(t)
	}`

// formatEntry returns the source of the file that passes the receivers to the driver.
func (p *Program) formatEntry() []byte {
	var imports, receivers strings.Builder
	var imported []*types.Package
	qualify := func(pkg *types.Package) string {
		if pkg == p.Package {
			return ""
		}
		if !slices.Contains(imported, pkg) {
			fmt.Fprintf(&imports, "\tstructgenimport%d %q\n", len(imported), pkg.Path())
			imported = append(imported, pkg)
		}
		return "structgenimport" + strconv.Itoa(slices.Index(imported, pkg))
	}
	needsInvopop := false
	for _, call := range p.Calls {
		fmt.Fprintf(&receivers, "\t\tstructgenreflect.TypeFor[%s](),\n", types.TypeString(call.Receiver, qualify))
		needsInvopop = needsInvopop || call.ReflectsType || call.Method == driver.Alias || call.Method == driver.Property
	}
	reflector := "nil"
	if needsInvopop {
		imports.WriteString("\tstructgeninvopop \"github.com/invopop/jsonschema\"\n")
		reflector = fmt.Sprintf(reflectorTemplate, p.RequiredFromTags)
	}
	return fmt.Appendf(nil, entryTemplate, p.Package.Name(), path.Join(p.Package.Path(), driverName), &imports, reflector, &receivers)
}
