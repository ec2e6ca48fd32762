package shape

import (
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
)

// sample has one of everything that a tag can say.
type sample struct {
	Name         string            `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	Namespace    string            `pulumi:"namespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace" default:"default"`
	Labels       map[string]string `pulumi:"labels,optional" wire:"metadata.labels,computed,metadata"`
	Note         string            `pulumi:"note,optional" wire:"metadata.annotations[example.com/note]"`
	Wait         bool              `pulumi:"wait,optional" wire:"-" default:"true"`
	Enabled      bool              `pulumi:"enabled,optional"`
	Password     string            `pulumi:"password,optional" provider:"secret" wire:",writeonly"`
	CPU          string            `pulumi:"cpu,optional" wire:",quantity"`
	CA           string            `pulumi:"ca,optional" wire:",pem,base64"`
	Config       string            `pulumi:"config,optional" wire:",yaml"`
	ConfigObject map[string]any    `pulumi:"configObject,optional" wire:"config,alias=config"`
	Manifest     string            `pulumi:"manifest,optional" wire:",yamltext"`
	Spec         map[string]any    `pulumi:"spec,optional"`
	Mode         string            `pulumi:"mode,optional" enum:"restricted,required"`
	Verbs        []string          `pulumi:"verbs,optional" wire:",unordered"`
	Pools        []pool            `pulumi:"pools,optional" wire:",key=name"`
	Mirrors      []mirror          `pulumi:"mirrors,optional" wire:",key=host,bykey"`
	Etcd         *etcd             `pulumi:"etcd,optional"`
	Agents       []etcd            `pulumi:"agents,optional" wire:"agent,single"`
	Old          string            `pulumi:"old,optional" retired:"use pools"`
}

type pool struct {
	Name     string `pulumi:"name"`
	Quantity int    `pulumi:"quantity,optional" default:"1"`
	Drain    int    `pulumi:"drain,optional" wire:",seconds"`
	Surge    string `pulumi:"surge,optional" wire:",intorstring"`
	Token    string `pulumi:"token,optional" provider:"secret"`
}

type mirror struct {
	Host      string   `pulumi:"host"`
	Endpoints []string `pulumi:"endpoints,optional" wire:"endpoint"`
}

type etcd struct {
	Cron      string `pulumi:"cron,optional"`
	Retention int    `pulumi:"retention,optional"`
	S3        *struct {
		Bucket string `pulumi:"bucket"`
	} `pulumi:"s3,optional"`
}

var tree = Of[sample]()

// wire reads the inside of a YAML flow mapping.
func wire(t testing.TB, text string) map[string]any {
	t.Helper()
	object, err := ParseYAML("{" + text + "}")
	require.NoError(t, err)
	return object
}

// props is wire for inputs, in which the text UNKNOWN is unknown and a text that starts with $ is secret.
func props(t testing.TB, text string) property.Map {
	t.Helper()
	return marked(fromJSON(wire(t, text))).AsMap()
}

func marked(v property.Value) property.Value {
	switch {
	case v.IsString() && v.AsString() == "UNKNOWN":
		return Unknown
	case v.IsString():
		text, secret := strings.CutPrefix(v.AsString(), "$")
		return property.New(text).WithSecret(secret)
	case v.IsArray():
		return property.New(mapSlice(elements(v), marked))
	case v.IsMap():
		object := v.AsMap().AsMap()
		for key, child := range object {
			object[key] = marked(child)
		}
		return property.New(object)
	}
	return v
}

func requireProps(t testing.TB, want string, got property.Map) {
	t.Helper()
	expected := property.New(props(t, want))
	require.Equal(t, toJSON(expected), toJSON(property.New(got)))
	require.True(t, expected.Equals(property.New(got)), "the marks differ: %#v", got)
}
