package examples_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// filesUnder returns the text of the files with an extension, by their paths.
func filesUnder(t *testing.T, folder, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(harness.Path(folder), func(file string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(file) == extension {
			files[file] = harness.ReadFile(t, file)
		}
		return err
	}))
	return files
}

func TestTroubleshootingQuotesTheProvidersOwnMessages(t *testing.T) {
	var source strings.Builder
	for file, text := range filesUnder(t, "provider", ".go") {
		if !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "internal/sandbox") {
			source.WriteString(regexp.MustCompile(`(?m)^\s*//.*$`).ReplaceAllString(text, ""))
		}
	}
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\|").FindAllStringSubmatch(harness.ReadFile(t, harness.Path("docs/guides/troubleshooting.md")), -1)
	checked := tally.AtLeast(t, 20, "messages")
	for _, row := range rows {
		checked.Add(1)
		message := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(row[1]), "…", ".*"))
		assert.True(t, message.MatchString(source.String()), "no message says %q", row[1])
	}
}

func TestTheIndexListsEveryGuide(t *testing.T) {
	index, listed := harness.ReadFile(t, harness.Path("docs/guides/README.md")), tally.AtLeast(t, 20, "guides")
	for file := range filesUnder(t, "docs/guides", ".md") {
		if name := filepath.Base(file); name != "README.md" {
			listed.Add(1)
			assert.Contains(t, index, "]("+name+")")
		}
	}
}

func TestTheConfigurationGuideListsEverySettingAndVariable(t *testing.T) {
	guide, listed := harness.ReadFile(t, harness.Path("docs/guides/configuration.md")), tally.AtLeast(t, 30, "settings and variables")
	files, _ := filepath.Glob(harness.Path("provider", "*.go")) // the pattern is valid
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, match := range regexp.MustCompile(`pulumi:"(\w+)|"(RANCHER_\w+)"`).FindAllStringSubmatch(harness.ReadFile(t, file), -1) {
			listed.Add(1)
			assert.Contains(t, guide, "`"+match[1]+match[2]+"`")
		}
	}
}

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```")
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	followed := tally.AtLeast(t, 350, "links")
	pages := filesUnder(t, "docs", ".md")
	for _, name := range []string{"README.md", "CONTRIBUTING.md"} {
		pages[harness.Path(name)] = harness.ReadFile(t, harness.Path(name))
	}
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			followed.Add(1)
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, page) && match[2] != "" {
				assert.Contains(t, anchorsOf(pages[target]), match[2], "%s links to %s", page, target)
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(text string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}
