package rancher

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/rancher/norman/httperror"
	"k8s.io/apimachinery/pkg/util/json"
)

// MaxMessageLength is the most characters of a server's message that an error repeats.
const MaxMessageLength = 2000

const checkAddress = "check that apiUrl is Rancher's address and that no login page or firewall is in front of it"

// explainReply turns a reply that is not a success into an Error.
func explainReply(status int, header http.Header, body []byte) *Error {
	e := &Error{Status: status}
	var fields Object
	switch {
	case status >= 300 && status < 400:
		e.Message = "redirects to " + withoutSecrets(header.Get("Location"))
		e.hint = "redirects are not followed, so set apiUrl to the address at which Rancher itself answers"
	case isPage(body):
		e.kind, e.Message, e.hint = foreign, "the reply is an HTML page, not Rancher's API", checkAddress
		e.mayHaveRun = status != http.StatusRequestEntityTooLarge
	case json.Unmarshal(body, &fields) == nil:
		e.readFields(fields)
	default:
		e.Message = string(body)
	}
	if status >= 500 && e.says("failed to find Session for client", "cluster agent disconnected", "ClusterUnavailable 503") {
		e.Code = httperror.ClusterUnavailable.Code
	}
	if status == http.StatusTooManyRequests || status >= 502 && status <= 504 && !IsClusterUnavailable(e) {
		e.markBusy(header)
	}
	e.hint = cmp.Or(e.hint, e.advice())
	return e
}

// readFields takes the code, message and field from the error bodies of all three APIs.
func (e *Error) readFields(body Object) {
	if body.Map("Code") != nil {
		// The cluster proxy speaks for itself: its NotFound is about the cluster, not the object.
		e.Code, e.Message, e.Field = body.String("Code", "Code"), body.String("Message"), body.String("FieldName")
		if e.Code == httperror.NotFound.Code {
			e.Code = httperror.ClusterUnavailable.Code
		}
		return
	}
	e.Code = cmp.Or(body.String("code"), body.String("reason"))
	e.Message, e.Field = body.String("message"), body.String("fieldName")
	if causes := body.List("details", "causes"); len(causes) > 0 {
		e.Field = causes[0].String("field")
	}
}

func (e *Error) markBusy(header http.Header) {
	if e.kind == foreign {
		e.Message, e.hint = "", ""
	}
	e.kind, e.mayHaveRun = busy, e.Status != http.StatusTooManyRequests
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		e.retryAfter = time.Duration(seconds) * time.Second
	} else if until, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		e.retryAfter = time.Until(until) - clockSkew(header)
	}
}

func (e *Error) advice() string {
	switch {
	case e.rejectsToken():
		return "the token is missing, wrong, disabled or expired, or it is scoped to one cluster and Rancher's own API needs one with no scope"
	case IsUnauthorized(e):
		return "the token is wrong, expired or scoped to another cluster, or the user cannot see this cluster"
	case e.Status == http.StatusNotFound && e.Code == "":
		return "the server does not serve this type to this user, or apiUrl is not Rancher's address"
	case IsClusterUnavailable(e):
		return "the cluster does not exist or its agent is not connected"
	case e.kind == busy && e.Status != http.StatusTooManyRequests:
		return "Rancher may be starting or overloaded"
	}
	return ""
}

// explainTransport turns a failure to get a whole reply into an Error.
func explainTransport(err error, host string, connected bool) *Error {
	if connected {
		return &Error{kind: dropped, mayHaveRun: true, Message: "the connection to " + host + " broke: " + err.Error()}
	}
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Error{
			kind: untrusted, Message: "the certificate of " + host + " is not trusted: " + cause.Err.Error(),
			hint: "put its authority in caCerts, or set insecure to skip the check",
		}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return &Error{kind: untrusted, Message: host + " does not speak HTTPS", hint: "check the scheme and port of apiUrl"}
	}
	if cause, ok := errors.AsType[*net.DNSError](err); ok && cause.IsNotFound {
		return &Error{kind: unresolved, Message: "the host " + cause.Name + " is unknown", hint: "check apiUrl, and proxyUrl if it is set"}
	}
	return &Error{
		kind: unreachable, Message: "cannot connect to " + host + ": " + err.Error(),
		hint: "check apiUrl and that Rancher is running",
	}
}

func isPage(body []byte) bool {
	return strings.HasPrefix(trim(string(body[:min(len(body), 512)])), "<")
}

// withoutSecrets keeps the parts of a URL that carry no credential.
func withoutSecrets(location string) string {
	target, err := url.Parse(location)
	if err != nil || location == "" {
		return "another address"
	}
	return (&url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path}).String()
}

// oneLine makes a server's words one line of bounded length.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	letters := []rune(strings.Join(words, " "))
	if len(letters) > MaxMessageLength {
		letters = append(letters[:MaxMessageLength-1], '…')
	}
	return string(letters)
}
