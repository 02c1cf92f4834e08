#include "base/embed.h"
#include "book/book.h"

EMBED(book_built_in, "book/openings.txt")
