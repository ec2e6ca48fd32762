package shape

import (
	"encoding/base64"
	"errors"
	"strings"
)

// encodedCodec is for text that the program itself gives in base64, and that means what it encodes.
func encodedCodec(meaning func(string) (any, error)) codec {
	return codec{
		encode: onText(func(text string) any { return strings.Join(strings.Fields(text), "") }),
		meaning: func(text string) (any, error) {
			data, err := FromBase64(text)
			if err != nil {
				return nil, err
			}
			return meaning(string(data))
		},
	}
}

// FromBase64 decodes text that may be wrapped or indented. Its error does not quote the text.
func FromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, errors.New("must be encoded in base64")
	}
	return data, nil
}
