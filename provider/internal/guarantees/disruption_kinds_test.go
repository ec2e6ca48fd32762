package guarantees

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestEveryDisruptionHasAKind reads the source, since no case reaches every rule.
func TestEveryDisruptionHasAKind(t *testing.T) {
	found, positions := tally.AtLeast(t, 10, "disruptions"), token.NewFileSet()
	requireKind := func(literal *ast.CompositeLit) {
		found.Add(1)
		assert.True(t, slices.ContainsFunc(literal.Elts, func(field ast.Expr) bool {
			pair, isKeyed := field.(*ast.KeyValueExpr)
			return isKeyed && types.ExprString(pair.Key) == "Kind"
		}), "%s: the Disruption has no Kind", positions.Position(literal.Pos()))
	}
	for _, pattern := range []string{"../engine/*.go", "../resources/*/*.go"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for node := range ast.Preorder(file) {
				literal, isLiteral := node.(*ast.CompositeLit)
				if !isLiteral || literal.Type == nil {
					continue
				}
				switch strings.Replace(types.ExprString(literal.Type), "engine.", "", 1) {
				case "Disruption":
					requireKind(literal)
				case "[]Disruption":
					for _, element := range literal.Elts {
						if inner, isLiteral := element.(*ast.CompositeLit); isLiteral {
							requireKind(inner)
						}
					}
				}
			}
		}
	}
}

var kindsToAdd = regexp.MustCompile(`add (.*) to its allowedDisruptions`)

func TestAllowedDisruptionsLetPassWhatARefusalNames(t *testing.T) {
	refusals := tally.AtLeast(t, 20, "refused edits")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		if !isPoliced(c.Kind) {
			return
		}
		live(t, c, func(l *life) {
			l.beginInUse()
			l.Configure(denyPolicy)
			_, err := l.subject.Preview(l.second)
			if !strings.Contains(fmt.Sprint(err), denial) {
				return
			}
			require.Regexp(l.T, kindsToAdd, err.Error())
			named := strings.Split(kindsToAdd.FindStringSubmatch(err.Error())[1], " and ")
			others := slices.DeleteFunc([]string{"restart", "replace", "remove", "restore"}, func(kind string) bool { return kind == named[0] })
			require.ErrorContains(l.T, l.subject.Up(l.second.With(Props{"allowedDisruptions": others})), denial)
			l.subject.MustUp(l.second.With(Props{"allowedDisruptions": named}))
			refusals.Add(1)
		})
	})
}
