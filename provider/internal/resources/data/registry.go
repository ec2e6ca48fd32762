package data

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	dockerConfigType = "kubernetes.io/dockerconfigjson"
	dockerConfigKey  = ".dockerconfigjson"
)

// RegistryArgs declares the logins to container registries in a project.
type RegistryArgs struct {
	InProject
	DockerConfig `wire:"data[.dockerconfigjson]"`
}

// DockerConfig is the file that an image pull secret holds.
type DockerConfig struct {
	// Registries are the logins, one for each address.
	Registries []RegistryLogin `pulumi:"registries" wire:"auths,key=address,bykey"`
}

// RegistryLogin is the login to one container registry.
type RegistryLogin struct {
	// Address is the registry's host, with its port if it has one.
	Address string `pulumi:"address"`
	// Username is the account to log in as.
	Username string `pulumi:"username,optional"`
	// Password is the account's password or access token.
	Password string `pulumi:"password,optional" provider:"secret"`
}

// RegistryState is a project's image pull secret as Rancher holds it.
type RegistryState struct {
	RegistryArgs
	Stored
}

type registryView = engine.View[RegistryArgs, RegistryState]

// Registry is an image pull secret in every namespace of a project, or in one of them.
var Registry = engine.Resource[RegistryArgs, RegistryState]{
	Name:     "Registry",
	ID:       inProjectID,
	Import:   inProjectImport,
	Unique:   inProjectUnique,
	API:      inProjectAPI[RegistryState],
	Lookup:   inProjectLookup(),
	Validate: func(_ context.Context, check *engine.Check[RegistryArgs]) { validateProject(check) },
	FromWire: openDockerConfig,
	ToWire:   closeDockerConfig,
	Needs:    storageIsKnown[RegistryArgs, RegistryState](),
	Read:     readRegistry,
	Feeds:    disruption.FeedsOfObject[RegistryArgs, RegistryState],
}

// readRegistry refuses to import a login that a program cannot declare, and that a replacement would so lose.
func readRegistry(ctx context.Context, v *registryView) error {
	if err := readInProject[RegistryArgs, RegistryState](dockerConfigType)(ctx, v); err != nil || v.Phase != engine.Importing {
		return err
	}
	logins := v.Live.Map("data", dockerConfigKey, "auths")
	for address := range logins {
		if joined, _ := shape.FromBase64(logins.String(address, "auth")); !utf8.Valid(joined) {
			return fmt.Errorf("the login to %s is not UTF-8: import the secret as a Secret, which keeps every byte", address)
		}
	}
	return nil
}

// openDockerConfig puts the file's content in the place of its encoding. A damaged file holds no logins.
func openDockerConfig(_ *registryView, secret rancher.Object) {
	config := rancher.Object{}
	if text, err := shape.FromBase64(secret.String("data", dockerConfigKey)); err != nil || json.Unmarshal(text, &config) != nil {
		return
	}
	for address := range config.Map("auths") {
		// `docker login` writes only the joined form, which is also the one that Kubernetes prefers.
		login := config.Map("auths", address)
		if joined, err := shape.FromBase64(login.String("auth")); err == nil && len(joined) > 0 && utf8.Valid(joined) {
			login["username"], login["password"], _ = strings.Cut(string(joined), ":")
		}
	}
	secret.Set(config, "data", dockerConfigKey)
}

// closeDockerConfig encodes a file that has changed. One that has not stays as it is, and so out of the patch.
func closeDockerConfig(v *registryView, secret rancher.Object) error {
	if err := checkType(v.Live, dockerConfigType); err != nil {
		return err
	}
	secret["type"] = dockerConfigType
	config := secret.Map("data", dockerConfigKey)
	if v.Live != nil && reflect.DeepEqual(config, v.Live.Map("data", dockerConfigKey)) {
		return nil
	}
	for address := range config.Map("auths") {
		login := config.Map("auths", address)
		if reflect.DeepEqual(login, v.Live.Map("data", dockerConfigKey, "auths", address)) {
			continue // its joined form may hold bytes that are not text
		}
		delete(login, "auth")
		if username, password := login.String("username"), login.String("password"); username != "" || password != "" {
			login["auth"] = base64.StdEncoding.EncodeToString([]byte(username + ":" + password))
		}
	}
	text, err := json.Marshal(config)
	if err != nil {
		return err
	}
	secret.Set(base64.StdEncoding.EncodeToString(text), "data", dockerConfigKey)
	return markProject(v, secret)
}
