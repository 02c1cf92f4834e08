#include "eval/features.h"

void features_map(FeatureMap *map) {
    sights_fill(&map->sights);
    for (int32_t piece = 0; piece < PIECE_CODES; piece++)
        for (int32_t cell = 0; cell < CELLS; cell++)
            map->of[piece][cell] = (Feature){{NO_FEATURE, NO_FEATURE, NO_FEATURE, NO_FEATURE}};
    uint16_t feature = 0;
    for (Side side = RED; side <= BLACK; side++)
        for (Kind kind = KING; kind <= PAWN; kind++)
            for (int32_t index = 0; index < POINTS; index++) {
                const Piece piece = piece_make(side, kind),
                            swapped = piece_make(side_other(side), kind);
                const Point point = point_at_index(index), turned = point_relative(point, BLACK);
                if (!piece_can_stand(piece, point)) continue;
                map->of[piece][point].in_view[0] = map->of[piece][point_mirror(point)].in_view[1] =
                    feature;
                map->of[swapped][turned].in_view[2] =
                    map->of[swapped][point_mirror(turned)].in_view[3] = feature;
                feature++;
            }
}
