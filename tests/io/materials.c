#include "io/materials.h"
#include "support/test.h"

TEST(the_builtin_table_reads) {
    static Materials materials;
    Error error;
    ck_assert_msg(materials_builtin(&materials, &error), "%s", error.text);
    ck_assert_str_eq(materials.of[KIND_AIR].name, "air");
}
