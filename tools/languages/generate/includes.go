package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// include marks the place in a written page that shows a file of the repository:
//
//	<!-- include examples/guides/ec2/Pulumi.yaml -->
//	<!-- end -->
var include = regexp.MustCompile(`(?ms)^<!-- include (\S+) -->\n.*?^<!-- end -->$`)

var fences = map[string]string{".ts": "typescript", ".py": "python"}

func fillIncludes(examples examples) error {
	var problems []error
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/guides/*.md"} {
		pages, _ := filepath.Glob(pattern) // the patterns are valid
		for _, page := range pages {
			if err := fillPage(page, examples); err != nil {
				problems = append(problems, fmt.Errorf("%s: %w", page, err))
			}
		}
	}
	return errors.Join(problems...)
}

func fillPage(page string, examples examples) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	toRoot := strings.Repeat("../", strings.Count(filepath.ToSlash(page), "/"))
	filled := include.ReplaceAllStringFunc(string(text), func(old string) string {
		file := include.FindStringSubmatch(old)[1]
		source, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr)
		links := fmt.Sprintf("From [%s](%s).", file, toRoot+file)
		if e := examples.find(func(e *example) bool { return e.file == file }); e != nil {
			links += fmt.Sprintf(" Also in [TypeScript, Python and Go](%sdocs/reference/%s).", toRoot, examples.placeOf(e))
		}
		return fmt.Sprintf("<!-- include %s -->\n%s\n%s\n<!-- end -->", file, codeBlock(file, string(source)), links)
	})
	if err != nil || filled == string(text) {
		return err
	}
	return os.WriteFile(page, []byte(filled), 0o644) //nolint:gosec // a page of this repository
}

func codeBlock(file, source string) string {
	if path.Base(file) == "Pulumi.yaml" {
		source = programBody(source)
	}
	fence, isNamed := fences[path.Ext(file)]
	if !isNamed {
		fence = strings.TrimPrefix(path.Ext(file), ".")
	}
	return fenced(fence, source)
}

func fenced(fence, code string) string {
	return "```" + fence + "\n" + strings.TrimSpace(code) + "\n```\n"
}
