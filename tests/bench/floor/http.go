package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
)

// The only server is the benchmark's own proxy, on loopback.
var transport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, MaxIdleConnsPerHost: 64}

type reply struct {
	ID       string
	Metadata struct{ Name, UID, DeletionTimestamp string }
}

func open(ctx context.Context, method, path string, body fields) (io.ReadCloser, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, os.Getenv("RANCHER_URL")+path, &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+os.Getenv("RANCHER_TOKEN_KEY"))
	request.Header.Set("Content-Type", "application/json")
	if request.URL.Query().Has("watch") {
		request.Header.Set("Accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1")
	}
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, text)
	}
	return response.Body, nil
}

func send(ctx context.Context, method, path string, body fields) (answer reply, err error) {
	stream, err := open(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	defer stream.Close()
	text, err := io.ReadAll(stream)
	if err == nil {
		err = json.Unmarshal(text, &answer)
	}
	return answer, err
}
