/* The orders of protocol-branches.md, given to an adapter directly. */
#include "replay/os/os.h"
#include "tests/conformance/suite.h"

#include <stdlib.h>
#include <string.h>

#define FRAME_1 "frame 20000000\n"
#define FRAME_2 "frame 40000000\n"
#define BRANCH(orders) "branch 0\n" orders "leave\nresume\n"
#define FOLLOW_X "follow x\nlook followed\n"

/* The command that gives them to the game that has been written. */
static const char *give(const engine *e, const char *orders) {
    write_file("orders", text_of("seed 1\noption study on\nstart\n%s", orders));
    if (e->owner)
        shell_exits(0, "sed -i -E 's/^(follow|nudge) /&%s/' orders", e->owner);
    return text_of(RETICK_BUILD "/tests/give_orders %s orders", e->game);
}

/* Each adapter writes a number in the way that is quickest for it. */
static const char *spell_alike(const char *word) {
    char *end;
    double number = strtod(word, &end);
    return *word && !*end ? text_of("%g", number) : word;
}

static const char *replies(const engine *e, const char *orders, const char *wanted) {
    write_file("replies", shell_exits(0, "%s", give(e, orders)).out);
    const char *rest = shell_exits(0, "grep -E '%s' replies | sed -E 's/[^\t ]*%s://g; s/\t/ /g'",
                                   wanted, rtk_path_name(e->file))
                           .out;
    const char *told = "";
    for (int length; *rest; rest += length + 1) {
        length = (int)strcspn(rest, " \n");
        told = text_of("%s%s%c", told, spell_alike(text_of("%.*s", length, rest)), rest[length]);
    }
    return told;
}

const char *replies_of(const runtime *r, const char *source, const char *orders,
                       const char *wanted) {
    write_source(r->engine, source);
    return replies(r->engine, orders, wanted);
}

static const char *fly(const engine *e, const char *orders, const char *wanted) {
    write_small_game(e, e->flies);
    return replies(e, orders, wanted);
}

static int line_with(const engine *e, const char *pattern) {
    return (int)strtol(shell_exits(0, "grep -nE '%s' %s", pattern, e->file).out, NULL, 10);
}

void every_experiment_is_offered(const engine *e) {
    const char *words = fly(e, BRANCH(""), "^can ");
    static const char *const wanted[] = {"branch", "look", "picture", "nudge",
                                         "trace",  "dice", "cover"};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        expect_contains(words, text_of(" %s", wanted[i]));
}

void a_branch_goes_on_from_the_game_and_leaves_it_as_it_was(const engine *e) {
    const char *orders = FRAME_1 BRANCH(FOLLOW_X FRAME_2 "frame 60000000\n")
        FRAME_2 BRANCH(FOLLOW_X "frame 60000000\n");
    cr_expect_str_eq(fly(e, orders, "^(followed|back) "),
                     "followed 14\nfollowed 16\nback 0\nfollowed 16\nback 0\n");
}

void a_nudge_holds_in_its_branch_alone(const engine *e) {
    const char *orders = BRANCH(FOLLOW_X "nudge x\t30.5\n" FRAME_1) BRANCH(FOLLOW_X FRAME_1);
    cr_expect_str_eq(fly(e, orders, "^followed "), "followed 32.5\nfollowed 12\n");
}

void a_write_is_traced_to_its_line_and_that_is_covered(const engine *e) {
    const char *orders = BRANCH("follow x\ntrace on\n" FRAME_1) BRANCH("cover on\n" FRAME_1);
    const char *told = fly(e, orders, "^(wrote|ran) ");
    int line = line_with(e, "\\+=? 2");
    expect_contains(told, text_of("wrote 0 10 12 %d ", line));
    cr_expect_null(strstr(told + 1, "wrote"), "there was one write: %s", told);
    expect_contains(told, text_of("\nran %d\n", line));
}

void the_picture_says_what_each_line_drew_and_where(const engine *e) {
    const char *orders = BRANCH("look all\n" FRAME_1) BRANCH("look all\nnudge x\t5000\n" FRAME_1);
    const char *told = fly(e, orders, "^(drew|back) ");
    int line = line_with(e, "8, 6");
    const char *call = strstr(told, text_of("drew %d ", line));
    cr_assert_not_null(call, "line %d drew nothing: %s", line, told);
    call = text_of("%.*s ", (int)strcspn(call, "\n"), call);
    expect_contains(call, "  12 20 8 6 0 255 0 0 255 ");
    expect_contains(strstr(told, "back "), text_of("\ndrew %d\n", line));
}

/* ---- Once for each runtime ---- */

void arguments_and_locals_are_told_in_order(const runtime *r) {
    const char *told = replies_of(r, r->moves,
                                  "branch 0\nfollow at.x\ntrace on\ninspect on\nframe 20000000\n"
                                  "inspect off\nframe 40000000\nleave\nresume\n",
                                  "^(given|held|wrote) ");
    cr_expect_str_eq(told, text_of("given 2 7 dt 3\ngiven 2 7 way.x 4\ngiven 2 7 way.y 5\n"
                                   "held 3 7 dt 6\n"
                                   "held 7 %1$s wx 24\nheld 7 %1$s wy 7\n"
                                   "held 8 %1$s step.x 24\nheld 8 %1$s step.y 1\n"
                                   "wrote 0 0 24 9 %1$s\nwrote 0 24 48 9 %1$s\n",
                                   r->moves_caller));
}

void a_write_under_another_name_is_the_write(const runtime *r) {
    const char *told = replies_of(
        r, r->shares, "branch 0\nfollow Box.at.x\ntrace on\nframe 20000000\nleave\nresume\n",
        "^wrote ");
    cr_expect_str_eq(told, text_of("wrote 0 1 10 6 %1$s\nwrote 0 10 5 7 %1$s\n", r->shares_caller));
}

void a_whole_number_can_be_nudged_to_a_fraction(const runtime *r) {
    cr_expect_str_eq(replies_of(r, r->moves,
                                "branch 0\nfollow timer\nlook followed\nnudge timer\t0.25\n"
                                "frame 20000000\nleave\nresume\n",
                                "^followed "),
                     "followed 0.25\n");
}

void each_site_can_have_dice_of_its_own(const runtime *r) {
    const char *branch = "branch 0\nfollow b\nlook none\n%s\n%slook followed\nframe 40000000\n"
                         "leave\nresume\n";
    const char *early = "frame 10000000\nframe 20000000\n";
    const char *orders = "";
    const char *reseeds[] = {
        "reseed 5 *", "reseed 5 *", "reseed 6 *",
        text_of("reseed 5 *\nreseed 6 %1$s:4\t%1$s:6", rtk_path_name(r->engine->file))};
    for (int i = 0; i < 4; i++)
        orders = text_of("%s%s", orders, text_of(branch, reseeds[i], i == 1 ? early : ""));
    double b[4];
    char *rest = (char *)replies_of(r, r->rolls, orders, "^followed ");
    for (int i = 0; i < 4; i++)
        b[i] = strtod(strchr(rest, ' '), &rest);
    cr_expect_eq(b[0], b[1], "the rolls of another line moved it");
    cr_expect_neq(b[0], b[2]);
    cr_expect_eq(b[3], b[2], "its own seed did not count");
}

const char *in_a_crowd(const char *command) {
    write_file("command.sh", command);
    return "core=$(grep -oP 'Cpus_allowed_list:\\s*\\K\\d+' /proc/self/status); for n in 1 2 3 4; "
           "do "
           "timeout 60 taskset -c $core yes > /dev/null & crowd=\"$crowd $!\"; done; "
           "taskset -c $core sh command.sh; status=$?; kill $crowd; exit $status";
}

void only_a_frame_that_spins_or_blocks_has_hung(const runtime *r) {
    const char *branch = "branch 0.5\nnudge mode\t%d\nframe 20000000\nleave\nresume\n";
    cr_expect_str_eq(
        replies_of(r, r->stalls, text_of("%s%s", text_of(branch, 2), text_of(branch, 3)), "^back "),
        "back -14\nback -14\n");
    const char *crowded = shell_exits(0, "%s", in_a_crowd(give(r->engine, text_of(branch, 1)))).out;
    expect_contains(crowded, "\nback 0\n");
}
