/* An identity tells the frames of one plan from those of any other. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* Each member is 16 hexadecimal digits, or empty if it is not known. Release 0.1.0 wrote no
 * digest. */
typedef struct MkIdentity {
    char fingerprint[17]; /* see fingerprint_v1.h */
    char digest[17];      /* see digest.h */
} MkIdentity;

/* Compares the digests only if both are known. */
static inline bool mk_identities_agree(const MkIdentity *a, const MkIdentity *b) {
    return strcmp(a->fingerprint, b->fingerprint) == 0 &&
           (!*a->digest || !*b->digest || strcmp(a->digest, b->digest) == 0);
}
