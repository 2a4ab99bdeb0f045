## Between the web's codes for keys and Godot's, on a US keyboard.

const RENAMED: Dictionary = {
	"ShiftLeft": KEY_SHIFT,
	"ShiftRight": KEY_SHIFT,
	"ControlLeft": KEY_CTRL,
	"ControlRight": KEY_CTRL,
	"AltLeft": KEY_ALT,
	"AltRight": KEY_ALT,
	"MetaLeft": KEY_META,
	"MetaRight": KEY_META,
	"ArrowUp": KEY_UP,
	"ArrowDown": KEY_DOWN,
	"ArrowLeft": KEY_LEFT,
	"ArrowRight": KEY_RIGHT,
	"Quote": KEY_APOSTROPHE,
	"Backquote": KEY_QUOTELEFT,
	"Backslash": KEY_BACKSLASH,
	"PrintScreen": KEY_PRINT,
	"ContextMenu": KEY_MENU,
	"NumpadDecimal": KEY_KP_PERIOD,
}
const KEYPAD: String = "*/-.+0123456789"
const UNSHIFTED: String = "`1234567890-=[]\\;',./"
const SHIFTED: String = '~!@#$%^&*()_+{}|:"<>?'


static func key_of(code: String) -> Key:
	if RENAMED.has(code):
		return RENAMED[code]
	var name: String = code.trim_prefix("Key").trim_prefix("Digit").replace("Numpad", "Kp ")
	return OS.find_keycode_from_string(name)


## Empty for a key that has none.
static func code_of(key: Key) -> String:
	if RENAMED.find_key(key):
		return RENAMED.find_key(key)
	var name: String = OS.get_keycode_string(key).replace("Kp ", "Numpad")
	if name.length() == 1:
		name = ("Digit" if name.is_valid_int() else "Key") + name
	return name if key != KEY_NONE and name.is_valid_identifier() else ""


## 0 for a key that types nothing.
static func letter_of(key: Key, shift: bool) -> int:
	if key >= KEY_KP_MULTIPLY and key <= KEY_KP_9:
		return KEYPAD.unicode_at(key - KEY_KP_MULTIPLY)
	if key >= KEY_SPECIAL:
		return 0
	var letter: String = String.chr(key)
	if not shift:
		return letter.to_lower().unicode_at(0)
	return SHIFTED.unicode_at(UNSHIFTED.find(letter)) if letter in UNSHIFTED else key
