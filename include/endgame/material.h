// The pieces of an ending in which one side alone, the attacker, has pieces that cross the river.
#pragma once

#include "base/text.h"
#include "board/position.h"

enum { ATTACKER, DEFENDER };

typedef struct {
    uint8_t counts[SIDES][KINDS]; // by ATTACKER and DEFENDER
} Material;

typedef struct {
    char text[40];
} MaterialName;

// Such as KRvKAABB, with either side first.
bool material_read(Material *material, Text name, Error *error);
MaterialName material_name(const Material *material);

// False unless exactly one side has attackers.
bool material_of(const Position *position, Material *material, Side *attacker);
bool material_has_attackers(const Material *material, int32_t role);
bool material_equal(const Material *a, const Material *b);

// The materials that one capture can leave, but for those with no attackers. Returns how many.
enum { MAX_CAPTURES = 6 };
int32_t material_list_captures(const Material *material, Material smaller[MAX_CAPTURES]);
