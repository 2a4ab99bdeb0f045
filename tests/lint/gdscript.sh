#!/usr/bin/env bash
# Has Godot compile the adapter's scripts with its warnings as errors, and with every declaration
# typed. Debian and conda-forge have no gdlint.
set -euo pipefail
scripts=$(dirname "$0")/../../adapters/engines/godot/scripts
project=$(mktemp -d)
trap 'rm -r "$project"' EXIT
cp "$scripts"/*.gd "$project"
{
    printf 'config_version=5\n[debug]\n'
    printf 'gdscript/warnings/%s=2\n' untyped_declaration unused_variable unused_local_constant \
        unused_private_class_variable unused_parameter unused_signal shadowed_variable \
        shadowed_variable_base_class shadowed_global_identifier unreachable_code \
        unreachable_pattern standalone_expression standalone_ternary incompatible_ternary \
        unsafe_property_access unsafe_method_access integer_division narrowing_conversion \
        int_as_enum_without_cast static_called_on_instance redundant_await unassigned_variable \
        confusable_local_declaration confusable_local_usage
} >"$project/project.godot"
cat >"$project/_all.gd" <<'TEXT'
extends SceneTree
func _init() -> void:
	for file: String in DirAccess.get_files_at("res://"):
		if file.ends_with(".gd"):
			load("res://" + file)
	quit()
TEXT
said=$(HOME=$project GODOT_SILENCE_ROOT_WARNING=1 godot --headless --no-header --path "$project" \
    --script _all.gd 2>&1)
long=$(for file in "$scripts"/*.gd; do
    expand -t 4 "$file" | awk -v file="$file" 'length > 100 { print file ":" NR ": over 100 columns" }'
done)
[[ -z $said$long ]] || { printf '%s\n' "$said" "$long" >&2 && exit 1; }
