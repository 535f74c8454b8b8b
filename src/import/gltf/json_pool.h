/* Gives jansson its memory from a few large blocks. The JSON of a character with many clips has
 * hundreds of thousands of values, and allocating and freeing each takes as long as parsing it. */
#pragma once

/* Between these calls, jansson must not change or release any value that was made before. Closing
 * frees every value that was made since opening. */
void mk_json_pool_open(void);
void mk_json_pool_close(void);
