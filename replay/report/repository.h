#pragma once

/* A file's path from the root of its repository, which is how a code host knows it. One that lies
 * in none keeps the path that it has. For the caller to free; NULL if memory runs out.
 * `workspace` is the folder that a CI job checked out, or NULL. */
char *rtk_path_in_repository(const char *file, const char *workspace);
