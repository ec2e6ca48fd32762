package shape

import (
	"fmt"
)

// yamlCodec is for one mapping, or for a stream of documents.
func yamlCodec(stream bool) codec {
	return codec{
		meaning: func(text string) (any, error) {
			read := yamlSource{text, stream}.read()
			if read.json == "" || !stream && read.json == "{}\n" {
				return nil, read.err
			}
			return read.json, nil
		},
		review: func(text string, secret bool) ([]string, error) {
			if err := checkYAMLSize(text); err != nil {
				return nil, err
			}
			read := yamlSource{text, stream}.read()
			return mapSlice(read.warnings, func(w yamlWarning) string { return w.text(secret) }), read.err
		},
	}
}

func streamCodec() codec {
	c := yamlCodec(true)
	c.encode = onText(cleanYAML)
	return c
}

// documentCodec is for text that is an object on the wire. Spell makes that text from a live one.
func documentCodec(spell func(map[string]any) string) codec {
	c := yamlCodec(false)
	c.document = true
	c.encode = func(value any) (any, error) { return parseMapping(fmt.Sprint(value)) }
	c.decode = func(wire any) any {
		if document, _ := wire.(map[string]any); len(document) > 0 {
			return spell(document)
		}
		return nil
	}
	return c
}
