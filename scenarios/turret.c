/* A turret sweeps and fires. turret.lua is the same scenario in Lua, and gives the same hashes. */
#include <retick.h>

typedef struct shell {
    double x, y, vx, vy;
} shell;

typedef struct turret {
    double angle, sweep;
    int landed;
    shell shells[16];
    int shell_count;
    double heat;
} turret;

static const rtk_member shell_members[] = {RTK_FIELD(shell, x), RTK_FIELD(shell, y),
                                           RTK_FIELD(shell, vx), RTK_FIELD(shell, vy), RTK_END};
static const rtk_member state_members[] = {
    RTK_FIELD(turret, angle), RTK_FIELD(turret, sweep), RTK_FIELD(turret, landed),
    RTK_STRUCT_LIST(turret, shells, shell_count, shell_members), RTK_END};
static const rtk_member view_members[] = {RTK_FIELD(turret, heat), RTK_END};

static void fire(rtk_sim *sim, void *user) {
    turret *t = user;
    double speed = 200 + 50 * rtk_random_unit(rtk_dice(sim));
    if (RTK_EXPECT(sim, t->shell_count < 16, "too many shells in the air"))
        t->shells[t->shell_count++] =
            (shell){0, 0, speed * rtk_cos(t->angle), speed * rtk_sin(t->angle)};
}

static void update_fixed(rtk_sim *sim, void *user, double dt) {
    turret *t = user;
    if (rtk_key_pressed(sim, "Space"))
        t->sweep = -t->sweep;
    t->angle += t->sweep * dt;

    int flying = 0;
    for (int i = 0; i < t->shell_count; i++) {
        shell s = t->shells[i];
        s.vy -= 400 * dt;
        s.x += s.vx * dt;
        s.y += s.vy * dt;
        if (s.y >= 0)
            t->shells[flying++] = s;
        else
            t->landed++;
    }
    t->shell_count = flying;
}

static void update(rtk_sim *sim, void *user, double dt) {
    (void)sim;
    turret *t = user;
    t->heat *= rtk_exp(-2 * dt);
}

static void setup(rtk_sim *sim) {
    rtk_settings settings = rtk_get_settings(sim);
    settings.duration = 3;
    settings.seed = 5;
    rtk_configure(sim, &settings);
    rtk_input_at_tick(sim, 100, &(rtk_input){.type = RTK_PRESS, .code = "Space"});

    static turret t;
    t = (turret){.angle = 0.5, .sweep = 0.4, .heat = 1};
    rtk_attach(sim, &(rtk_system){.name = "turret",
                                  .user = &t,
                                  .state = &t,
                                  .state_members = state_members,
                                  .view = &t,
                                  .view_members = view_members,
                                  .update_fixed = update_fixed,
                                  .update = update});
    rtk_start_timer(sim, &(rtk_timer){.seconds = 0.25, .repeat = true, .fire = fire, .user = &t});
}

RTK_PLUGIN(setup);
