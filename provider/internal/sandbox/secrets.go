package sandbox

import (
	"encoding/base64"
	"reflect"
)

func secretController() controller {
	return controller{
		admit: admitSecret,
		changed: func(s *Server, w *write) {
			if w.obj["type"] == "provisioning.cattle.io/cloud-credential" || w.namespace == globalData {
				s.grantCreator(w)
			}
			s.spreadProjectSecret(w.ref)
		},
	}
}

func admitSecret(_ *Server, w *write) error {
	for key, value := range child(w.obj, "stringData") {
		branch(w.obj, "data")[key] = encode(asString(value))
	}
	delete(w.obj, "stringData")
	if str(w.obj, "type") == "" {
		w.obj["type"] = "Opaque"
	}
	for _, value := range child(w.obj, "data") {
		if _, err := base64.StdEncoding.DecodeString(asString(value)); err != nil {
			return refuse(400, "BadRequest", `Secret in version "v1" cannot be handled as a Secret: %v`, err)
		}
	}
	if w.obj["type"] == "provisioning.cattle.io/cloud-credential" {
		stampCreator(w)
	}
	if err := unchanged(w, "field is immutable", "type"); err != nil {
		return err
	}
	return admitData(nil, w)
}

// admitData guards the data of an immutable secret or config map.
func admitData(_ *Server, w *write) error {
	if len(child(w.obj, "data")) == 0 {
		delete(w.obj, "data")
	}
	if !flag(w.old, "immutable") {
		return nil
	}
	return unchanged(w, "field is immutable when `immutable` is set", "data", "binaryData", "immutable")
}

func admitStorageClass(_ *Server, w *write) error {
	if str(w.obj, "provisioner") == "" {
		return invalid(w.ref, "provisioner", "Required value")
	}
	fill(w.obj, "reclaimPolicy", "Delete")
	fill(w.obj, "volumeBindingMode", "Immediate")
	return unchanged(w, "field is immutable", "provisioner", "parameters", "reclaimPolicy", "volumeBindingMode")
}

// unchanged refuses an update to any of the paths.
func unchanged(w *write, problem string, paths ...string) error {
	for _, path := range paths {
		if w.old != nil && !reflect.DeepEqual(get(w.old, path), get(w.obj, path)) {
			return invalid(w.ref, path, "Forbidden: "+problem)
		}
	}
	return nil
}
