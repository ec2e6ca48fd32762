package shape

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// cleanText undoes what editors on Windows add.
func cleanText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}

func pemMeaning(text string) (any, error) {
	return strings.Join(strings.Fields(CleanPEM(text)), ""), nil
}

// CleanPEM undoes what editors and YAML blocks do to PEM. Joined files may each start with a byte order mark.
func CleanPEM(text string) string {
	text = strings.ReplaceAll(text, "\ufeff", "")
	if !strings.Contains(text, "-----BEGIN") {
		return strings.TrimSpace(text)
	}
	var clean strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if line = strings.TrimSpace(line); line != "" {
			clean.WriteString(line + "\n")
		}
	}
	return clean.String()
}

func encodeBase64(text string) any { return base64.StdEncoding.EncodeToString([]byte(text)) }

func decodeBase64(wire any) any {
	text, _ := wire.(string)
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return wire
	}
	if !utf8.Valid(data) {
		return nil // Pulumi carries only text, and a damaged copy could be written back
	}
	return string(data)
}

// encodedCodec is for text that the program itself gives in base64, and that means what it encodes.
var encodedCodec = codec{
	meaning: func(text string) (any, error) { return FromBase64(text) },
	encode:  onText(func(text string) any { return strings.Join(strings.Fields(text), "") }),
}

// encodedPEMCodec is for PEM that is in base64 both in the program and on the wire.
var encodedPEMCodec = codec{
	meaning: func(text string) (any, error) {
		plain, err := DecodePEM(text)
		if err != nil {
			return nil, err
		}
		return pemMeaning(string(plain))
	},
	encode: func(value any) (any, error) {
		plain, err := DecodePEM(fmt.Sprint(value))
		return encodeBase64(string(plain)), err
	},
}

// DecodePEM returns the clean form of PEM that is given in base64.
func DecodePEM(text string) ([]byte, error) {
	data, err := FromBase64(text)
	return []byte(CleanPEM(string(data))), err
}

// FromBase64 decodes text that may be wrapped or indented. Its error does not quote the text.
func FromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, errors.New("must be encoded in base64")
	}
	return data, nil
}

// decodedPEMCodec is for PEM that the program gives in base64, or as it is, and that is plain on the wire.
var decodedPEMCodec = codec{
	meaning: func(text string) (any, error) {
		plain, err := plainPEM(text)
		if err != nil {
			return nil, err
		}
		return pemMeaning(plain)
	},
	encode: func(value any) (any, error) {
		plain, err := plainPEM(fmt.Sprint(value))
		return CleanPEM(plain), err
	},
	decode: func(wire any) any { return encodeBase64(fmt.Sprint(wire)) },
}

func plainPEM(text string) (string, error) {
	if strings.Contains(text, "-----BEGIN") {
		return text, nil
	}
	data, err := FromBase64(text)
	if err != nil {
		return "", errors.New("must be PEM, or PEM encoded in base64")
	}
	return string(data), nil
}
