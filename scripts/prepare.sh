#!/bin/sh
# npm and pnpm both run this after an install, and before they pack.
set -eu

case ${npm_config_user_agent:-} in
  pnpm/*)
    # Without a lockfile of its own, `npm install` tries to make sense of pnpm's links, and crashes.
    # Git ignores the file, and no version is taken from it.
    [ -e package-lock.json ] || echo '{}' >package-lock.json
    case ${npm_command:-} in pack | publish) tsdown >&2 ;; esac
    ;;
  *)
    npm run --silent build
    ;;
esac
