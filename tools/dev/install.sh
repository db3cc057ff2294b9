# Installs what a command needs and cannot find.
# shellcheck shell=bash

is_installed() {
  if [[ $1 == *:* ]]; then
    have "${1#*:}"
  else
    # Without dpkg there is no telling, and CMake names any library that it misses.
    ! have dpkg-query || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
  fi
}

# Takes Debian packages, each as PACKAGE or as PACKAGE:COMMAND if having the command is enough.
need_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  for package; do
    is_installed "$package" || missing+=("${package%:*}")
  done
  ((${#missing[@]})) || return 0
  have apt-get || die "there is no apt here; install the equivalents of: ${missing[*]}"
  if ((EUID != 0)); then
    have sudo || die "there is no sudo here; as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  "${apt[@]}" update || say "some package lists could not be updated"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Takes requirements as NAME==VERSION.
need_python_packages() {
  need_packages python3:python3
  if ! .venv/bin/python -m pip --version &>/dev/null; then
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    python3 -m venv --clear .venv
  fi
  .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
}

# conda_install FOLDER REQUIREMENT... fails where there is no micromamba.
conda_install() {
  have micromamba || return 1
  say "installing ${*:2} from conda-forge"
  micromamba create --quiet -y -p "$1" -c conda-forge "${@:2}"
}
