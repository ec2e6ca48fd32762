package tree

import "slices"

// Condition returns one of status.conditions, or nil.
func Condition(o Object, name string) Object {
	for _, c := range Children(o, "status.conditions") {
		if c["type"] == name {
			return c
		}
	}
	return nil
}

// Holds reports whether a condition is True.
func Holds(o Object, name string) bool { return Condition(o, name)["status"] == "True" }

// AnnotateField stores a Norman field that lives in an annotation, if it was sent.
func AnnotateField(o Object, key string, value any) {
	if value != nil {
		Annotate(o, key, AsString(value))
	}
}

// NameOf returns an object's name.
func NameOf(o Object) string { return Str(o, "metadata.name") }

// NamespaceOf returns an object's namespace, or "".
func NamespaceOf(o Object) string { return Str(o, "metadata.namespace") }

// Deleting reports whether an object's deletion has started.
func Deleting(o Object) bool { return Get(o, "metadata.deletionTimestamp") != nil }

// AddFinalizers adds those that are missing, unless the object's deletion has started.
func AddFinalizers(o Object, names ...string) {
	for _, name := range names {
		if all := Texts(o, "metadata.finalizers"); !Deleting(o) && !slices.Contains(all, name) {
			Set(o, "metadata.finalizers", append(all, name))
		}
	}
}

// Label returns one label, or "".
func Label(o Object, key string) string { return AsString(Child(o, "metadata.labels")[key]) }

// Annotation returns one annotation, or "".
func Annotation(o Object, key string) string { return AsString(Child(o, "metadata.annotations")[key]) }

// SetLabel sets one label.
func SetLabel(o Object, key, value string) { Branch(o, "metadata.labels")[key] = value }

// Annotate sets one annotation.
func Annotate(o Object, key, value string) { Branch(o, "metadata.annotations")[key] = value }

// OwnerReference returns the entry of ownerReferences that stands for an owner.
func OwnerReference(owner Object) Object {
	return Object{
		"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": NameOf(owner), "uid": Str(owner, "metadata.uid"),
	}
}

// OwnedBy makes the object go when its owner does.
func OwnedBy(owner, o Object) Object {
	owners := Children(o, "metadata.ownerReferences")
	if !slices.ContainsFunc(owners, func(r Object) bool { return r["uid"] == Get(owner, "metadata.uid") }) {
		Set(o, "metadata.ownerReferences", append(owners, OwnerReference(owner)))
	}
	return o
}
