package sandbox

import (
	"errors"
	"fmt"
	"net/http"
)

// failure is a refusal, which each API words in its own way.
type failure struct {
	status  int
	code    string
	message string
	field   string
	details object
	reply   *reply // Sent as it is, whatever the API.
}

func (f *failure) Error() string { return f.message }

var errNoPage = verbatim(404, "404 page not found\n")

func refuse(status int, code, format string, args ...any) *failure {
	return &failure{status: status, code: code, message: fmt.Sprintf(format, args...)}
}

func verbatim(status int, body any) *failure {
	return &failure{status: status, reply: &reply{status: status, body: body}}
}

// badField is Norman's refusal of one field.
func badField(code, field, message string) *failure {
	return &failure{status: 422, code: code, field: field, message: message}
}

func (f *failure) about(r ref) *failure {
	f.details = object{"kind": r.kind.plural}
	if r.name != "" {
		f.details["name"] = r.name
	}
	if r.kind.group != "" {
		f.details["group"] = r.kind.group
	}
	return f
}

func notFound(r ref) *failure {
	return refuse(404, "NotFound", "%s %q not found", r.kind.resource(), r.name).about(r)
}

func modified(resource, name string) *failure {
	return refuse(409, "Conflict", "Operation cannot be fulfilled on %s %q: the object has been modified; "+
		"please apply your changes to the latest version and try again", resource, name)
}

// invalid is the API server's refusal of one field.
func invalid(r ref, field, problem string) *failure {
	name := r.kind.name
	if r.kind.group != "" {
		name += "." + r.kind.group
	}
	f := refuse(422, "Invalid", "%s %q is invalid: %s: %s", name, r.name, field, problem)
	f.details = object{"kind": r.kind.name, "name": r.name, "causes": []any{
		object{"field": field, "message": problem, "reason": "FieldValueInvalid"},
	}}
	return f
}

// denied is a refusal by Rancher's webhook.
func denied(k *kind, format string, args ...any) *failure {
	return refuse(400, "BadRequest", "admission webhook %q denied the request: %s",
		"rancher.cattle.io."+k.resource(), fmt.Sprintf(format, args...))
}

func notAllowed(method string) *failure {
	return refuse(405, "MethodNotAllow", "Method %s not supported", method)
}

// proxyError comes from Rancher's cluster proxy: JSON, labelled as text.
func proxyError(status int, code, message string) *failure {
	return verbatim(status, toJSON(object{
		"Cause": nil, "Code": object{"Code": code, "Status": status}, "FieldName": "", "Message": message,
	}))
}

func (f *failure) norman() object {
	body := object{"baseType": "error", "type": "error", "code": f.code, "message": f.message, "status": f.status}
	if f.field != "" {
		body["fieldName"] = f.field
	}
	return body
}

func (f *failure) kubernetes() object {
	body := object{
		"apiVersion": "v1", "kind": "Status", "metadata": object{}, "status": "Failure",
		"code": f.status, "reason": f.code, "message": f.message,
	}
	if f.details != nil {
		body["details"] = f.details
	}
	return body
}

func (c *call) render(err error) reply {
	f := refuse(http.StatusInternalServerError, "ServerError", "%v", err)
	errors.As(err, &f)
	switch {
	case f.reply != nil:
		return *f.reply
	case c.api == kubernetes:
		return reply{status: f.status, body: f.kubernetes()}
	case c.api == steve:
		return reply{status: f.status, body: object{
			"type": "error", "links": object{}, "code": f.code, "message": f.message, "status": f.status,
		}}
	}
	return reply{status: f.status, body: f.norman()}
}
