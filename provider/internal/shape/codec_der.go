package shape

import (
	"bytes"
	"encoding/pem"
	"errors"
	"fmt"
)

// derCodec is for one certificate that is DER in base64 on the wire. The program may give that, or PEM, plain or in base64.
var derCodec = codec{
	meaning: base64DER,
	encode:  func(value any) (any, error) { return base64DER(fmt.Sprint(value)) },
}

func base64DER(text string) (any, error) {
	plain, err := plainPEM(text)
	if err != nil {
		return nil, errors.New("must be a certificate as PEM, or as DER or PEM encoded in base64")
	}
	block, rest := pem.Decode([]byte(CleanPEM(plain)))
	switch {
	case block == nil:
		return encodeBase64(plain), nil
	case bytes.Contains(rest, []byte("-----BEGIN")):
		return nil, errors.New("holds several certificates, and Rancher takes one here: give the root alone")
	}
	return encodeBase64(string(block.Bytes)), nil
}
