#!/usr/bin/env bash
# Runs an example through up, preview and destroy, in a temporary folder with a Pulumi home of its own.
# `make demo` builds what it needs and passes the plugin's version.
set -euo pipefail
version=$1
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
sandbox=
unfinished=

export PULUMI_HOME=$work/home PULUMI_BACKEND_URL=file://$work
export PULUMI_CONFIG_PASSPHRASE=demo PULUMI_SKIP_UPDATE_CHECK=true

finish() {
  if [ -n "$sandbox" ]; then kill "$sandbox" 2>/dev/null || true; fi
  if [ -n "$unfinished" ]; then
    printf '\nThe demo stopped early. To remove what it left on %s:\n' "$RANCHER_URL" >&2
    printf '  PULUMI_HOME=%q PULUMI_BACKEND_URL=%q PULUMI_CONFIG_PASSPHRASE=demo %q -C %q destroy\n' \
      "$PULUMI_HOME" "$PULUMI_BACKEND_URL" "$(command -v pulumi)" "$work" >&2
  else
    rm -rf "$work"
  fi
}
trap finish EXIT

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

new_stack() {
  cp "$root/examples/$1"/{Pulumi,rancher2}.yaml .
  pulumi stack init demo >/dev/null
}

field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1" <<<"$login"; }

use_sandbox() {
  mkfifo sandbox.out
  "$root/bin/rancher2-sandbox" --json >sandbox.out &
  sandbox=$!
  read -r login <sandbox.out
  unset "${!RANCHER_@}"
  RANCHER_URL=$(field url) RANCHER_CA_CERTS=$(field caCert)
  export RANCHER_URL RANCHER_CA_CERTS
  echo "Running examples/yaml on a sandbox at $RANCHER_URL. It stands in for Rancher and makes no machines."
  new_stack yaml
  pulumi config set-all --secret "initialPassword=$(field password)" --secret adminPassword=a-new-admin-password \
    --secret awsAccessKey=not-a-real-key --secret awsSecretKey=not-a-real-secret
}

use_server() {
  echo "Running examples/custom-cluster on $RANCHER_URL. It needs no cloud account and leaves the admin account alone."
  new_stack custom-cluster
  unfinished=yes
}

cd "$work"
mkdir -p "$PULUMI_HOME/plugins/resource-rancher2-v$version"
ln -s "$root/bin/pulumi-resource-rancher2" "$PULUMI_HOME/plugins/resource-rancher2-v$version/"
if [ -z "${RANCHER_URL:-}" ]; then
  use_sandbox
elif [ -n "${RANCHER_TOKEN_KEY:-}${RANCHER_ACCESS_KEY:-}" ]; then
  use_server
else
  echo "RANCHER_URL is set but RANCHER_TOKEN_KEY is not. Set both to use that server, or neither to use the sandbox." >&2
  exit 1
fi

show pulumi up --yes
show pulumi preview --refresh --expect-no-changes
show pulumi destroy --yes --skip-preview
unfinished=
