package main

import (
	"bytes"
	"encoding/json"

	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// generateNodeJS makes a package that compiles itself when it is packed or installed from git.
// Pulumi's own manifest leaves that to a publishing script.
func generateNodeJS(pkg *schema.Package) (files, error) {
	sdk, err := nodejs.GeneratePackage(tool, pkg, nil, nil, false, nil)
	if err != nil {
		return nil, err
	}
	var manifest map[string]any
	if err := json.Unmarshal(sdk["package.json"], &manifest); err != nil {
		return nil, err
	}
	manifest["main"] = "bin/index.js"
	manifest["types"] = "bin/index.d.ts"
	manifest["files"] = []string{"bin"}
	manifest["exports"] = map[string]string{
		".":              "./bin/index.js",
		"./package.json": "./package.json",
		"./config":       "./bin/config/index.js",
		"./types":        "./bin/types/index.js",
		"./*":            "./bin/*.js",
	}
	// The compiled SDK reads its version from a package.json beside it.
	manifest["scripts"] = map[string]string{
		"prepare": `tsc && node -e "fs.copyFileSync('package.json', 'bin/package.json')"`,
	}

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "    ")
	err = encoder.Encode(manifest)
	sdk["package.json"] = text.Bytes()
	return sdk, err
}
