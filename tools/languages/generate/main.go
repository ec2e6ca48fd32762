// Command generate writes all that follows from schema.json and the YAML programs under examples/.
//
//	generate REPOSITORY
//
// It replaces the SDKs in sdk/, the pages in docs/reference, and the code that other pages include.
// The translated programs also go to .cache/examples, where `make lint-examples` compiles them.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// files holds the contents of a folder by path.
type files = map[string][]byte

func main() {
	if err := generate(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err) // Pulumi's libraries silence the log package
		os.Exit(1)
	}
}

func generate(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: generate REPOSITORY")
	}
	if err := os.Chdir(args[0]); err != nil {
		return err
	}
	examples, err := readExamples()
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, lang := range languages {
		group.Go(func() error { return lang.write(examples) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	spec, err := readSchema()
	if err != nil {
		return err
	}
	if err := replace("docs/reference", reference(spec, examples)); err != nil {
		return err
	}
	return fillIncludes(examples)
}

func replace(folder string, contents files) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	for name, text := range contents {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
