package shape

import "fmt"

// yamlCodec is for one mapping, or for a stream of documents.
func yamlCodec(stream bool) codec {
	return codec{
		meaning: func(text string) (any, error) {
			read := readings.of(yamlSource{text, stream})
			if read.json == "" || !stream && read.json == "{}\n" {
				return nil, read.err
			}
			return read.json, nil
		},
		review: func(text string, secret bool) ([]string, error) {
			if err := checkYAMLSize(text); err != nil {
				return nil, err
			}
			read := readings.of(yamlSource{text, stream})
			return mapSlice(read.warnings, func(w yamlWarning) string { return w.text(secret) }), read.err
		},
	}
}

func streamCodec() codec {
	c := yamlCodec(true)
	c.encode = onText(cleanYAML)
	return c
}

func documentCodec(marshal func(any) ([]byte, error)) codec {
	c := yamlCodec(false)
	c.document = true
	c.encode = func(value any) (any, error) { return parseMapping(fmt.Sprint(value)) }
	c.decode = func(wire any) any {
		if document, _ := wire.(map[string]any); len(document) == 0 {
			return nil
		}
		text, _ := marshal(wire) // decoded JSON always marshals
		return string(text)
	}
	return c
}
