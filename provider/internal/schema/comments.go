package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// comments holds doc comments by "package.Type", "package.Type.Field", and the Pulumi name of a declaration.
type comments map[string]string

func readComments(root string) (comments, error) {
	found := comments{}
	return found, filepath.WalkDir(filepath.Join(root, "provider"), func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "sandbox") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil {
			found.addFile(source)
		}
		return err
	})
}

func (c comments) addFile(source *ast.File) {
	for _, declaration := range source.Decls {
		group, isGroup := declaration.(*ast.GenDecl)
		if !isGroup {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				c.addType(source.Name.Name, spec, group.Doc.Text()+spec.Doc.Text())
			case *ast.ValueSpec:
				c.addDeclaration(spec, group.Doc.Text()+spec.Doc.Text())
			}
		}
	}
}

func (c comments) addType(pkg string, spec *ast.TypeSpec, doc string) {
	key := pkg + "." + spec.Name.Name
	c[key] = prose(doc, spec.Name.Name)
	if structure, isStruct := spec.Type.(*ast.StructType); isStruct {
		for _, field := range structure.Fields.List {
			for _, name := range field.Names {
				c[key+"."+name.Name] = prose(field.Doc.Text()+field.Comment.Text(), name.Name)
			}
		}
	}
}

// addDeclaration files a variable's comment under its first string, which is a resource's or function's Name.
func (c comments) addDeclaration(spec *ast.ValueSpec, doc string) {
	if !spec.Names[0].IsExported() {
		return
	}
	for node := range ast.Preorder(spec) {
		if literal, isLiteral := node.(*ast.BasicLit); isLiteral && literal.Kind == token.STRING {
			if name, _ := strconv.Unquote(literal.Value); strings.EqualFold(name, spec.Names[0].Name) {
				c[name] = prose(doc, spec.Names[0].Name)
			}
			return
		}
	}
}

func (c comments) ofDeclaration(name string) string { return c[name] }

// ofType describes the struct that an object holds.
func (c comments) ofType(object *shape.Field) string {
	held := object.Owner
	if member, isMember := held.FieldByName(object.GoName); isMember {
		held = member.Type
	}
	if held.Kind() == reflect.Pointer {
		held = held.Elem()
	}
	return c[typeKey(held)]
}

func (c comments) ofField(f *shape.Field) string { return c[typeKey(f.Owner)+"."+f.GoName] }

func typeKey(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return path.Base(t.PkgPath()) + "." + name
}

// prose turns a Go doc comment into a description: "Name is the name." becomes "The name."
func prose(doc, goName string) string {
	paragraphs := strings.Split(strings.TrimSpace(doc), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.Join(strings.Fields(paragraph), " ")
	}
	text := strings.Join(paragraphs, "\n\n")
	for _, lead := range []string{" is ", " are ", " holds, in one element, ", " holds ", " "} {
		if rest, found := strings.CutPrefix(text, goName+lead); found {
			return upperFirst(rest)
		}
	}
	return text
}
