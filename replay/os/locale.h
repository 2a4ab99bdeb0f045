/* A program that links the library may have chosen a locale that writes 1.5 as 1,5. */
#pragma once

/* Gives this thread the C locale. Returns what rtk_locale_restore needs to undo that. */
void *rtk_locale_pin(void);
void rtk_locale_restore(void *before);
