package shape

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

func TestYAMLAsPeopleTypeIt(t *testing.T) {
	want := map[string]any{
		"base": map[string]any{"cni": "calico", "mtu": int64(1450)}, "edge": map[string]any{"cni": "cilium", "mtu": int64(1450)}, "script": "a\nb\n",
	}
	const clean = "base:\n  cni: calico\n  mtu: 1450\nedge:\n  cni: cilium\n  mtu: 1450\nscript: |\n  a\n  b\n"
	for name, text := range map[string]string{
		"clean":            clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR alone":         strings.ReplaceAll(clean, "\n", "\r"),
		"mixed line ends":  strings.Replace(clean, "\n", "\r\n", 4),
		"a line of spaces": strings.Replace(clean, "edge:", "   \nedge:", 1),
		"a whole float":    strings.ReplaceAll(clean, "1450", "1450.0"),
		"a final comma":    `{"script": "a\nb\n", "edge": {"mtu": 1450, "cni": "cilium",}, "base": {"cni": "calico", "mtu": 1450},}`,
		"byte order mark":  "\ufeff" + clean,
		"trailing blanks":  strings.Replace(clean, "\n", "  \n", 6) + "\n\n",
		"closing indent":   clean + "\t\t",
		"comments":         "# top\n" + strings.Replace(clean, "calico", "calico # why", 1),
		"separators":       "---\n" + clean + "---\n",
		"anchors":          "base: &b {cni: calico, mtu: 1450}\nedge:\n  <<: *b\n  cni: cilium\nscript: \"a\\nb\\n\"",
		"JSON":             `{"script": "a\nb\n", "edge": {"mtu": 1450, "cni": "cilium"}, "base": {"cni": "calico", "mtu": 1450}}`,
	} {
		got, err := ParseYAML(text)
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestYAMLScalarsAreHelms(t *testing.T) {
	got, err := ParseYAML("on: yes\nquoted: \"yes\"\nbig: 9007199254740993\nmode: 0644\nversion: '1.10'\nday: 2024-01-02\nnone: ~")
	require.NoError(t, err)
	require.Equal(t, map[string]any{
		"true": true, "quoted": "yes", "big": int64(9007199254740992), "mode": int64(420), "version": "1.10", "day": "2024-01-02", "none": nil,
	}, got)
}

func TestTextInYAMLIsKeptAsTypedThereAndBack(t *testing.T) {
	for _, text := range []string{"Zürich", "Zu\u0308rich", "Вома", "古代表", "👨\u200d💻 ✅", "49\u00a0℃", "2", "yes", "NaN", "<a&b>"} {
		inputs := property.Map{}.Set("config", property.New("a: '"+text+"'"))
		sent, err := ParseYAML(inputs.Get("config").AsString())
		require.NoError(t, err)
		require.Equal(t, map[string]any{"a": text}, sent)
		require.Empty(t, tree.Diff(inputs, tree.Project(inputs, tree.Decode(map[string]any{"config": sent})), property.Map{}), text)
	}
}

func TestALiveDocumentIsSpeltAsHelmSpellsIt(t *testing.T) {
	live := map[string]any{"whole": 1e6, "half": 0.5, "id": int64(1) << 53, "on": "yes", "list": []any{nil, "a\nb\n"}, "none": map[string]any{}}
	for i := range 2 * keysAtOnce {
		live[fmt.Sprintf("k%04d", i)] = "ends in blank lines\n\n"
	}
	want, err := yaml.Marshal(live)
	require.NoError(t, err)
	require.Equal(t, string(want), tree.Decode(map[string]any{"config": live}).Get("config").AsString())
}

func TestBadYAMLIsRefusedWithItsLineAndWithoutItsValues(t *testing.T) {
	bomb := "a0: &a0 [hunter2, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for _, c := range []struct{ text, want string }{
		{"a: 1\nb: hunter2\n  c: 3", "line 3"},
		{"a: b: hunter2", "line 1"},
		{"a: hunter2\n---\nb: 2", "line 3: a second document"},
		{"\n- hunter2", "line 2: expected a mapping"},
		{"a: 1\nb: *hunter2\nc: 3", "line 2: an alias has no anchor"},
		{"a: 1\nb: !!int hunter2\nc: 3", "line 2"},
		{"a: 1\nb: hunter2\x01\nc: 3", "line 2: control characters"},
		{"a: 1\nb:\n  c: 1\n  d:\n    - hunter2\n   e: 2\nf: 3", "line 6"},
		{"a: 1\nb: \"hunter2\nc: 3\nd: 4", "line 2"},
		{"a: 1\nb: [hunter2\nc: 3\nd: 4", "line 2"},
		{"a:\n\tb: hunter2\nc: 3", "line 2: found character that cannot start any token; indent with spaces"},
		{"a: \"hunter2\nb: 2\nc: 3", "line 1"},
		{"a: 1\n\tb: hunter2\nc: 3", "line 2: found a tab character that violates indentation; indent with spaces"},
		{"a:\n- hunter2\n- {}\n  b: 2\n\n# why\nc: 3", "line 4"},
		{"{\n\"a\": 1,\n\"b\": \"hunter2\"\n\"c\": 3,\n\"d\": 4\n}", "line 1: did not find expected ',' or '}' by line 4"},
		{"a: 1\nb: [hunter2", "line 2: did not find expected ',' or ']'"},
		{"a: 1\rb: 2\rc: *hunter2\rd: 4", "line 3: an alias has no anchor"},
		{"```yaml\na: hunter2\n```", "remove the Markdown fence (line 1)"},
		{"// why\n{\"a\": \"hunter2\"}", "start a comment with # (line 1)"},
		{"# why\na:\u00a0hunter2\nb: 2", plainSpaces + " (line 2)"},
		{"a: 1\nb:\u00a0hunter2\nc: 3", plainSpaces + " (line 2)"},
		{"a: 1\nb: .nan", "line 2: a key, tag or number"},
		{"a: 1\n[hunter2]: 2", "line 2: a key, tag or number"},
		{"a: 1\n<<: hunter2", "line 2: << takes a mapping"},
		{"a: &a {<<: *a}", "nested more than 100 levels"},
		{"a: &a [*a]", "nested more than 100 levels"},
		{"a: " + strings.Repeat("[", 101) + strings.Repeat("]", 101), "nested more than 100 levels"},
		{bomb, "aliases expand the document"},
		{"a: " + strings.Repeat("x", MaxYAMLBytes), "the limit is 4194304"},
	} {
		_, err := ParseYAML(c.text)
		require.ErrorContains(t, err, c.want)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func TestPEMAsPeopleTypeIt(t *testing.T) {
	const clean = "-----BEGIN CERTIFICATE-----\nQUJD\nREVG\n-----END CERTIFICATE-----\n"
	for _, text := range []string{
		strings.TrimSpace(clean), "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "\n  " + strings.ReplaceAll(clean, "\n", " \n  "),
		strings.ReplaceAll(clean, "\n", "\r"), strings.Replace(clean, "\n", "\r\n", 2), strings.Replace(clean, "\n", "\n   \n", 2), clean + "\n\n",
	} {
		require.Equal(t, clean, CleanPEM(text))
	}
	require.Equal(t, clean+clean, CleanPEM("\ufeff"+clean+"\ufeff"+clean), "two files, joined")
}

var bareTag = regexp.MustCompile(`!(\s|$|<!>)`)

// FuzzParseYAML holds what is accepted to the value that Kubernetes reads from the same text.
func FuzzParseYAML(f *testing.F) {
	for _, text := range []string{
		"a: >\n  folded\n    kept\n  text\n", "a: {b: , c: ~}", "a: |2\n    indented\n  less\n", "a: &x {b: 1}\nc:\n  <<: *x\n",
		"a: 1e6\nb: 1.0\nc: 0x1F\nd: 1:30", "? a\n: b # why\n", "a: [", "\t", "a: '<<'",
		"a: 1\n<<: [{a: 2, b: 2}, {b: 3}]\n", "a: 1\na: {b: 2}", "'<<': {a: 1}", "1.50: No\n0x10: !!bool on\nz: !!str y\nn: 'n'",
		"a: &k b\n*k : !!binary aGk=\nc: !own 1\nd: 2001-01-02 03:04:05", "a: 18446744073709551615\nb: -123456789012345678901234",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := ParseYAML(text)
		if err != nil {
			require.Regexp(t, `^invalid YAML: line \d+: `, err.Error())
			return
		}
		if bareTag.MatchString(text) {
			t.Skip("the library's nodes do not show the tag that only Kubernetes heeds")
		}
		var want map[string]any
		if yaml.Unmarshal([]byte(cleanYAML(text)), &want) == nil && want != nil {
			wanted, _ := json.Marshal(want) // both hold only what JSON can
			read, _ := json.Marshal(got)
			require.JSONEq(t, string(wanted), string(read))
		}
	})
}
