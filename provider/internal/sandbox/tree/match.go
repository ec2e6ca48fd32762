package tree

// Anything matches every object.
func Anything(Object) bool { return true }

// Has matches objects with that text at that path.
func Has(path, value string) func(Object) bool {
	return func(o Object) bool { return Str(o, path) == value }
}
