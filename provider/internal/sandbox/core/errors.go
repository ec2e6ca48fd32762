package core

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Failure is a refusal, which each API words in its own way.
type Failure struct {
	Status  int
	Code    string
	Message string
	field   string
	details object
	reply   *Answer // Sent as it is, whatever the API.
}

func (f *Failure) Error() string { return f.Message }

// ErrNoPage answers a path that nothing serves.
var ErrNoPage = Verbatim(404, "404 page not found\n")

// Refuse returns a refusal with a status, a code and a message.
func Refuse(status int, code, format string, args ...any) *Failure {
	return &Failure{Status: status, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Verbatim returns a refusal that is sent as it is, whatever the API.
func Verbatim(status int, body any) *Failure {
	return &Failure{Status: status, reply: &Answer{Status: status, Body: body}}
}

// BadField is Norman's refusal of one field.
func BadField(code, field, message string) *Failure {
	return &Failure{Status: 422, Code: code, field: field, Message: message}
}

// About adds the details that Kubernetes gives of the object.
func (f *Failure) About(r kinds.Ref) *Failure {
	f.details = object{"kind": r.Kind.Plural}
	if r.Name != "" {
		f.details["name"] = r.Name
	}
	if r.Kind.Group != "" {
		f.details["group"] = r.Kind.Group
	}
	return f
}

// NotFound says that an object does not exist.
func NotFound(r kinds.Ref) *Failure {
	return Refuse(404, "NotFound", "%s %q not found", r.Kind.Resource(), r.Name).About(r)
}

func modified(resource, name string) *Failure {
	return Refuse(409, "Conflict", "Operation cannot be fulfilled on %s %q: the object has been modified; "+
		"please apply your changes to the latest version and try again", resource, name)
}

// Invalid is the API server's refusal of one field.
func Invalid(r kinds.Ref, field, problem string) *Failure {
	name := r.Kind.Name
	if r.Kind.Group != "" {
		name += "." + r.Kind.Group
	}
	f := Refuse(422, "Invalid", "%s %q is invalid: %s: %s", name, r.Name, field, problem)
	f.details = object{"kind": r.Kind.Name, "name": r.Name, "causes": []any{
		object{"field": field, "message": problem, "reason": "FieldValueInvalid"},
	}}
	return f
}

// Denied is a refusal by Rancher's webhook.
func Denied(k *kinds.Kind, format string, args ...any) *Failure {
	return Refuse(400, "BadRequest", "admission webhook %q denied the request: %s",
		"rancher.cattle.io."+k.Resource(), fmt.Sprintf(format, args...))
}

// InvalidAction refuses an action that a type does not have.
func InvalidAction(name string) *Failure {
	return Refuse(422, "InvalidAction", "Invalid action: %s", name)
}

// NotAllowed refuses a method.
func NotAllowed(method string) *Failure {
	return Refuse(405, "MethodNotAllow", "Method %s not supported", method)
}

// proxyError comes from Rancher's cluster proxy: JSON, labelled as text.
func proxyError(status int, code, message string) *Failure {
	return Verbatim(status, tree.ToJSON(object{
		"Cause": nil, "Code": object{"Code": code, "Status": status}, "FieldName": "", "Message": message,
	}))
}

func (f *Failure) norman() object {
	body := object{"baseType": "error", "type": "error", "code": f.Code, "message": f.Message, "status": f.Status}
	if f.field != "" {
		body["fieldName"] = f.field
	}
	return body
}

func (f *Failure) kubernetes() object {
	body := object{
		"apiVersion": "v1", "kind": "Status", "metadata": object{}, "status": "Failure",
		"code": f.Status, "reason": f.Code, "message": f.Message,
	}
	if f.details != nil {
		body["details"] = f.details
	}
	return body
}

func (c *Call) render(err error) Answer {
	f := Refuse(http.StatusInternalServerError, "ServerError", "%v", err)
	errors.As(err, &f)
	switch {
	case f.reply != nil:
		return *f.reply
	case c.API == Kubernetes:
		return Answer{Status: f.Status, Body: f.kubernetes()}
	case c.API == Steve:
		return Answer{Status: f.Status, Body: object{
			"type": "error", "links": object{}, "code": f.Code, "message": f.Message, "status": f.Status,
		}}
	}
	return Answer{Status: f.Status, Body: f.norman()}
}

// ErrMustAuthenticate answers a request to Norman or Steve that has no valid token.
var ErrMustAuthenticate = Verbatim(401, object{
	"type": "error", "status": "401", "message": "Unauthorized 401: must authenticate",
})
