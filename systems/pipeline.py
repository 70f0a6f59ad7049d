"""The one list of stock systems: in running order, and grouped into sets by subject.

To add a system, put it in `GROUPS`, in its phase and below what it needs. `jounce.systems` then
exports it, and every world runs it.

In set-up, each derived field of a component has one writer, which stands above all its readers.
Only a body's bounds have several: `finish_body` starts them, and the parts below it extend them.
"""

from enum import Enum, auto

from jounce.engine.ecs.system import System
from jounce.engine.physics import (
    collision_events,
    mass_properties,
    road,
    road_layout,
    sleeping,
    terrain,
)
from jounce.engine.physics.broadphase import candidates, pairs
from jounce.engine.physics.narrowphase import contacts
from jounce.engine.physics.solver import integration, solving
from jounce.systems.aids import cornering, drift, governor, slip_control
from jounce.systems.autopilot import (
    aircraft,
    avoidance,
    boating,
    driving,
    flying,
    navigation,
    riding,
    skidding,
)
from jounce.systems.autopilot.traffic import junctions, lights, motoring, populating, turning
from jounce.systems.chassis import (
    aerodynamics,
    assembly,
    colliders,
    controls,
    mass,
    models,
    righting,
    scaling,
    top_speed,
    visuals,
)
from jounce.systems.combat import aiming, damage, launcher
from jounce.systems.craft import attitude, copter, multirotor, propeller, thrusters, wing
from jounce.systems.crew import seats, walking
from jounce.systems.joints import actuator, fitting, holding
from jounce.systems.level import fluids, maps, platforms, scenery, triggers, weather
from jounce.systems.powertrain import (
    boost,
    clutch,
    converter,
    cvt,
    differential,
    driveline,
    engine,
    engine_curve,
    gearbox,
    nitrous,
    pedals,
    propeller_shaft,
    skid_steer,
    torque_split,
)
from jounce.systems.powertrain.electric import battery, motor, rating
from jounce.systems.riding import balance, foot, learning, restraint, saddle
from jounce.systems.rules import courses, ghosts, laps, penalties, recovery, standings, timers
from jounce.systems.sensors import ranging
from jounce.systems.towing import hitch, legs
from jounce.systems.water import buoyancy, hulls, planing, surface
from jounce.systems.wheels import (
    axles,
    brakes,
    round_tire,
    spring_damper,
    steering,
    steering_column,
    suspension,
    tire,
    tire_law,
    tire_modifiers,
    wheel,
    width,
)
from jounce.systems.wheels.geometry import design, motion, reactions
from jounce.systems.wheels.tracks import belt, loop
from jounce.systems.wheels.tracks import contacts as belt_contacts


class SystemSet(Enum):
    """The stock systems of one subject, for the `before` and `after` of `World.add_system`.

    A set may have systems in several phases. Only those in the added system's own phase count.
    """

    MOUNTS = auto()
    """Where each part sits on its body."""
    SHAPES = auto()
    """Colliders and imported models."""
    BODIES = auto()
    """Rigid bodies: their mass, and their motion."""
    COLLISION = auto()
    """The broad phase, contacts and collision events."""
    SOLVER = auto()
    """Emptying the constraint solver, and running it."""
    LEVEL = auto()
    """Terrain, roads, water, air, moving platforms and triggers."""
    CHASSIS = auto()
    """A vehicle's size, aerodynamics, top speed and self-righting."""
    CONTROLS = auto()
    """From seats to `Controls`, to `Demand`, and to the pedals."""
    WHEELS = auto()
    """Wheels and their suspension."""
    STEERING = auto()
    """Steering geometry and servos."""
    TIRES = auto()
    """Tire slip and force."""
    BRAKES = auto()
    """Service brakes and the handbrake."""
    POWERTRAIN = auto()
    """Engines, motors, batteries, clutches, gearboxes and differentials."""
    AIDS = auto()
    """ABS, traction and stability control, the governor, and arcade aids."""
    RIDING = auto()
    """The rider of a bike."""
    CRAFT = auto()
    """Hover pads, fans, copters, wings and propellers."""
    WATER = auto()
    """Buoyancy, planing and swimming."""
    SENSORS = auto()
    """Range sensors."""
    JOINTS = auto()
    """Joints and actuators."""
    TOWING = auto()
    """Hitches, and the legs of trailers."""
    CREW = auto()
    """Pawns and seats."""
    COMBAT = auto()
    """Launchers, blasts and damage."""
    AUTOPILOT = auto()
    """The computer driver."""
    RULES = auto()
    """Timers, and races with their standings and ghosts."""


GROUPS: tuple[tuple[SystemSet, *tuple[System, ...]], ...] = (
    # SETUP, in Python: when a file is loaded, and after a param changes.
    #
    (
        SystemSet.MOUNTS,  # Needs only params.
        mass_properties.locate_mount,
    ),
    (
        SystemSet.LEVEL,  # Needs the mounts.
        terrain.lay_plane,
        terrain.lay_heightfield,
        road.lay_road,
        road.pave_road,
        road_layout.pave_junctions,
        maps.lay_road_network,
        scenery.lay_scenery,
        lights.place_light,
        fluids.lay_water,
        platforms.free_platform,
    ),
    (
        SystemSet.CHASSIS,  # Needs the mounts' scale.
        axles.check_wheel,
        mass.size_chassis,
        scaling.scale_defaults,
    ),
    (
        SystemSet.WATER,  # Needs the chassis's box.
        hulls.choose_deadrise,
    ),
    (
        SystemSet.SHAPES,  # Needs the mounts and the chassis's box.
        colliders.shape_collider,
        models.align_model,
        models.find_model,
        models.fit_model,
        models.box_node,
        visuals.check_visual,
        visuals.check_texture_map,
    ),
    (
        SystemSet.WATER,  # Needs the shapes.
        hulls.measure_hull,
    ),
    (
        SystemSet.BODIES,  # Needs the shapes, and the masses of the chassis and the wheels.
        mass.weigh_body,
        mass.weigh_vehicle,
        mass_properties.place_collider,
        mass_properties.finish_body,
        mass.hang_wheels,
        mass.invert_mass,
        assembly.find_assembly,
        assembly.assemble_bodies,
        assembly.locate_wheels,
    ),
    (
        SystemSet.JOINTS,  # Needs the centre of mass.
        fitting.fit_joint,
        actuator.check_actuator,
    ),
    (
        SystemSet.STEERING,  # Needs the hubs.
        steering.align_steering,
    ),
    (
        SystemSet.WHEELS,  # Needs the masses, the joints, the hubs and the steering's lock.
        axles.find_axles,
        axles.share_weight,
        wheel.align_wheel,
        design.fit_linkage,
        suspension.preload_spring,
        design.fit_solid_axle,
        design.tabulate_path,
        spring_damper.rate_spring_damper,
        suspension.fit_anti_roll_bar,
    ),
    (
        SystemSet.TIRES,  # Needs the axles and the loads at rest.
        tire_law.fit_magic_formula,
        tire.inflate_tire,
        round_tire.size_crown,
    ),
    (
        SystemSet.WHEELS,  # Needs the tires' figures.
        loop.mount_idler,
        loop.fit_track,
    ),
    (
        SystemSet.STEERING,  # Needs the tires' grip.
        steering.size_servo,
        steering_column.size_column,
    ),
    (
        SystemSet.BRAKES,  # Needs the tires' grip.
        brakes.size_brake,
        brakes.size_handbrake,
    ),
    (
        SystemSet.RIDING,  # Needs the joints, the tires and the brakes.
        learning.learn_bike,
        saddle.fit_saddle,
    ),
    (
        SystemSet.AIDS,  # Needs the tires' grip.
        slip_control.set_anti_lock,
        slip_control.set_traction_control,
    ),
    (
        SystemSet.SENSORS,  # Needs the centre of mass.
        thrusters.aim_sensor,
        ranging.mount_sensor,
        ranging.mount_fan,
    ),
    (
        SystemSet.CRAFT,  # Needs the sensors, and the stance on wheels.
        thrusters.fit_thruster,
        thrusters.trim_pads,
    ),
    (
        SystemSet.CHASSIS,  # Needs the stance, with the hover cushion.
        triggers.outline_vehicle,
        aerodynamics.size_drag,
        aerodynamics.place_wings,
        righting.size_righting,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the axles, the mass and the drag.
        torque_split.share_torque,
        torque_split.check_driven,
        engine_curve.check_add_on,
        engine_curve.find_torque_file,
        engine_curve.build_engine,
        engine_curve.rate_engine,
        nitrous.jet_nitrous,
        clutch.adjust_clutch,
        converter.size_converter,
        gearbox.cut_gears,
        cvt.adjust_cvt,
        rating.wind_motor,
        rating.couple_motor,
        rating.rate_motor,
        battery.size_battery,
        propeller_shaft.couple_propeller,
        propeller_shaft.share_power,
        propeller_shaft.size_propeller,
        skid_steer.size_skid_steer,
    ),
    (
        SystemSet.CRAFT,  # Needs the drag and the body's radius.
        attitude.size_turning,
        attitude.size_stabilizer,
        copter.trim_copter,
        copter.size_rotor,
        copter.size_wobble,
        wing.shape_wing,
        wing.weigh_wings,
        wing.rate_airframe,
        multirotor.tune_flight_controller,
    ),
    (
        SystemSet.TOWING,  # Needs the centre of mass.
        hitch.fit_hitch,
        legs.fit_legs,
    ),
    (
        SystemSet.CREW,  # Needs the body's stance.
        walking.stand_pawn,
        seats.check_seat,
        seats.assign_seats,
        seats.release_controls,
    ),
    (
        SystemSet.COMBAT,  # Needs the body's radius.
        aiming.check_aiming,
        launcher.mount_launcher,
    ),
    (
        SystemSet.CHASSIS,  # Needs the powertrain, the drag and the tires.
        top_speed.estimate_top_speed,
    ),
    (
        SystemSet.AUTOPILOT,  # Needs the top speed, the steering, the tires and the thrusters.
        navigation.plan_route,
        driving.learn_car,
        flying.learn_craft,
        aircraft.learn_aircraft,
    ),
    (
        SystemSet.RULES,  # Needs the mounts and the roads.
        courses.check_checkpoint,
        courses.lay_course,
    ),
    #
    # PLACE, in Python: when something is spawned or put elsewhere. Those `by_speed_alone` go first.
    #
    (
        SystemSet.AUTOPILOT,  # Needs nothing.
        navigation.forget_place,
        motoring.forget_lane,
    ),
    (
        SystemSet.WHEELS,  # Needs the body's velocity.
        wheel.set_rolling,
        belt.start_belt,
    ),
    (
        SystemSet.TIRES,  # Needs nothing.
        tire.relax_tread,
        round_tire.level_crown,
    ),
    (
        SystemSet.RIDING,  # Needs the body's pose and velocity.
        balance.mount_bike,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the body's velocity.
        pedals.face_travel,
        cvt.fit_cvt,
        gearbox.fit_gear,
        propeller_shaft.start_propeller,
    ),
    (
        SystemSet.CONTROLS,  # Needs the body's heading.
        controls.face_view,
    ),
    (
        SystemSet.JOINTS,  # Needs the bodies' poses.
        fitting.anchor_joint,
        actuator.hold_as_placed,
    ),
    (
        SystemSet.CREW,  # Needs the name that a level gave.
        seats.park_in_level,
    ),
    (
        SystemSet.COMBAT,  # Needs the body's pose.
        damage.note_home,
    ),
    #
    # INPUT: fills `Controls`, and copies it to `Demand`.
    #
    (
        SystemSet.COLLISION,  # Needs the bodies' poses and velocities.
        pairs.check_footprints,
        pairs.survey_footprints,
    ),
    (
        SystemSet.JOINTS,  # Needs nothing.
        holding.link_joint,
    ),
    (
        SystemSet.SOLVER,  # Needs nothing.
        integration.clear_solver,
    ),
    (
        SystemSet.LEVEL,  # Needs nothing.
        lights.request_lights,
        lights.request_road_lights,
        lights.cycle_light,
    ),
    (
        SystemSet.AUTOPILOT,  # Needs the broad phase's pairs, and the lights.
        motoring.request_motorist,
        motoring.retire_motorist,
        motoring.sense_trailer,
        motoring.choose_way,
        motoring.watch_road,
        junctions.give_way,
        motoring.keep_lane,
        navigation.find_way,
        avoidance.avoid_obstacles,
        driving.drive_car,
        turning.turn_round,
        turning.take_run_up,
        skidding.drive_skid_steer,
        riding.ride_bike,
        boating.steer_boat,
        flying.drive_hovercraft,
        flying.fly_by_itself,
        aircraft.fly_airplane,
        aircraft.fly_multirotor,
    ),
    (
        SystemSet.CONTROLS,  # Needs all that writes `Controls` to have run.
        seats.route_controls,
        aiming.lend_trigger,
        controls.read_controls,
    ),
    (
        SystemSet.COMBAT,  # Needs `Demand`, to cancel a wreck's.
        damage.adopt_home,
        damage.stall_wreck,
    ),
    (
        SystemSet.CREW,  # Needs `Demand`.
        walking.turn_pawn,
    ),
    (
        SystemSet.RULES,  # Needs `Demand`, and the road that an autopilot has chosen.
        laps.hold_on_grid,
        penalties.serve_penalty,
        recovery.follow_course,
    ),
    #
    # CONTROL: what the pedals, the aids, the gearbox and the steering make of `Demand`.
    #
    (
        SystemSet.LEVEL,  # Needs nothing.
        platforms.move_platform,
    ),
    (
        SystemSet.CONTROLS,  # Needs the wheels' speeds.
        pedals.sense_driveline,
        surface.free_reverse,
        pedals.work_pedals,
        skid_steer.command_skid_steer,
    ),
    (
        SystemSet.TOWING,  # Needs the brake that the pedals ask for.
        hitch.follow_tow,
    ),
    (
        SystemSet.STEERING,  # Needs the last step's aligning torques.
        steering_column.turn_column,
    ),
    (
        SystemSet.RIDING,  # Needs the drive, its direction and the brake.
        balance.sense_bike,
        balance.choose_lean,
        balance.countersteer,
        restraint.ease_throttle,
        restraint.ease_brakes,
    ),
    (
        SystemSet.AIDS,  # Needs the drive, its direction and the brake.
        cornering.pull_handbrake_in_bends,
        governor.cut_at_top_speed,
        slip_control.prevent_lock,
        slip_control.prevent_wheelspin,
        slip_control.limit_motor_torque,
        slip_control.prevent_spin,
    ),
    (
        SystemSet.CHASSIS,  # Needs the `Demand` that the aids have left.
        assembly.follow_vehicle,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the drive that the aids have left.
        cvt.vary_ratio,
        gearbox.change_gear,
        engine.open_throttle,
        skid_steer.rev_for_steering,
        motor.command_motor,
        propeller_shaft.command_propeller,
    ),
    (
        SystemSet.CRAFT,  # Needs the motors' throttles, to replace them.
        multirotor.mix_rotors,
    ),
    (
        SystemSet.STEERING,  # Needs `Demand.steer`, and the last step's tire forces.
        steering.steer_wheel,
        steering.drive_servo,
    ),
    (
        SystemSet.CRAFT,  # Needs `Demand.steer`.
        propeller.swivel_propeller,
    ),
    (
        SystemSet.WHEELS,  # Needs the steering angles.
        motion.steer_on_path,
    ),
    (
        SystemSet.COMBAT,  # Needs the view in `Controls`.
        aiming.aim_hinge,
        launcher.aim_launcher,
    ),
    (
        SystemSet.JOINTS,  # Needs `Demand`, as the aids have left it.
        actuator.drive_actuator,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the steered axles.
        driveline.align_shafts,
    ),
    (
        SystemSet.WHEELS,  # Needs nothing, but later phases skip what is still asleep.
        wheel.wake_by_spin,
    ),
    #
    # SENSE: what is near, and what is underneath.
    #
    (
        SystemSet.COLLISION,  # Needs the broad phase's pairs.
        sleeping.wake_islands,
        candidates.gather_solids,
    ),
    (
        SystemSet.WHEELS,  # Needs the shapes near each body, and the steered axles.
        round_tire.shift_contact,
        wheel.find_ground,
    ),
    (
        SystemSet.LEVEL,  # Needs the ground under each wheel.
        weather.wet_ground,
    ),
    (
        SystemSet.TIRES,  # Needs the ground under each wheel.
        tire_law.sense_slip,
    ),
    (
        SystemSet.SENSORS,  # Needs the broad phase's pairs.
        ranging.read_sensor,
        ranging.read_fan,
    ),
    (
        SystemSet.WATER,  # Needs the pads' sensors.
        surface.sense_water,
    ),
    #
    # POWER: each part adds to the engine's scratch fields, and `make_torque` combines them.
    #
    (
        SystemSet.POWERTRAIN,  # Needs the throttle, the gear and traction control's limits.
        engine.add_torque,
        boost.hold_boost,
        boost.spool_turbo,
        boost.drive_supercharger,
        nitrous.inject_nitrous,
        clutch.limit_revs,
        converter.lock_converter,
        engine.make_torque,
        battery.ration_power,
    ),
    #
    # FORCES: whatever is gentle enough to apply explicitly.
    #
    (
        SystemSet.CHASSIS,  # Needs the body's velocity.
        aerodynamics.drag_through_air,
        aerodynamics.press_down,
    ),
    (
        SystemSet.CRAFT,  # Needs `Demand` and the pads' sensors.
        thrusters.blow,
        wing.apply_lift,
        attitude.turn_craft,
        attitude.stabilize,
        copter.fly_copter,
        copter.buffet,
    ),
    (
        SystemSet.AIDS,  # Needs the last step's tire forces.
        cornering.resist_cornering,
        drift.detect_drift,
        drift.keep_drift_speed,
        drift.straighten_drift,
    ),
    (
        SystemSet.TIRES,  # Needs to know of a drift.
        tire_modifiers.shape_cornering,
        tire_modifiers.slip_with_spin,
        tire_law.apply_magic_formula,
    ),
    (
        SystemSet.BRAKES,  # Needs `Demand`.
        brakes.apply_brake,
    ),
    (
        SystemSet.RIDING,  # Needs the service brakes, and leaves the handbrake alone.
        restraint.work_rear_brake,
    ),
    (
        SystemSet.BRAKES,  # Needs the limit of ABS, to override it.
        brakes.pull_handbrake,
    ),
    (
        SystemSet.WATER,  # Needs `Demand`.
        buoyancy.clear_buoyancy,
        surface.swim,
    ),
    #
    # COLLIDE: bodies enter the solver, and their contacts become its first rows.
    #
    (
        SystemSet.BODIES,  # Needs every force.
        integration.admit_body,
    ),
    (
        SystemSet.COLLISION,  # Needs the solver's bodies, and the shapes near each.
        contacts.find_contacts,
    ),
    (
        SystemSet.LEVEL,  # Needs the shapes near each body.
        triggers.drive_over_triggers,
        triggers.walk_over_triggers,
    ),
    #
    # SOLVE: whatever is stiff writes its rows.
    #
    (
        SystemSet.WHEELS,  # Needs the solver's bodies.
        wheel.free_wheel,
        suspension.spring_wheel,
        spring_damper.lever_spring,
        suspension.twist_anti_roll_bar,
        width.collide_wheels,
        belt.link_wheels,
        belt_contacts.bear_on_belt,
    ),
    (
        SystemSet.CRAFT,  # Needs the solver's bodies.
        wing.solve_lift,
        propeller.load_propeller,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the engine's torque, and the wheels' degrees of freedom.
        engine.turn_crank,
        clutch.close_clutch,
        converter.convert_torque,
        motor.drive_directly,
        motor.turn_motor,
        propeller_shaft.gear_propeller,
        propeller_shaft.power_propeller,
        differential.lock_differentials,
        skid_steer.turn_sides,
    ),
    (
        SystemSet.TIRES,  # Needs the ground under each wheel, and the wheels' degrees of freedom.
        tire_law.linearize_law,
        tire.grip_road,
    ),
    (
        SystemSet.BRAKES,  # Needs `Wheel.braking`, with the tires' rolling resistance in it.
        brakes.resist_turning,
    ),
    (
        SystemSet.WHEELS,  # Needs every row of the tires and the brakes.
        round_tire.bear_on_crown,
        round_tire.twist_crown,
        reactions.react_through_links,
    ),
    (
        SystemSet.AIDS,  # Needs the solver's bodies.
        governor.push_back,
    ),
    (
        SystemSet.CHASSIS,  # Needs the solver's bodies.
        righting.right_itself,
    ),
    (
        SystemSet.CRAFT,  # Needs the solver's bodies, and the pads' sensors.
        thrusters.hover,
    ),
    (
        SystemSet.WATER,  # Needs the solver's bodies.
        buoyancy.apply_buoyancy,
        planing.apply_planing,
    ),
    (
        SystemSet.JOINTS,  # Needs the solver's bodies.
        holding.hold_joint,
    ),
    (
        SystemSet.TOWING,  # Needs the solver's bodies.
        hitch.hold_hitch,
        legs.stand_on_legs,
    ),
    (
        SystemSet.RIDING,  # Needs the solver's bodies.
        foot.put_foot_down,
    ),
    (
        SystemSet.CREW,  # Needs the solver's bodies.
        walking.walk,
    ),
    #
    # INTEGRATE: the rows are solved together, and everything moves.
    #
    (
        SystemSet.SOLVER,  # Needs every row.
        solving.build_islands,
        solving.solve_rows,
    ),
    (
        SystemSet.COLLISION,  # Needs the contacts' impulses.
        collision_events.report_meetings,
    ),
    (
        SystemSet.COMBAT,  # Needs the solved velocities, and the bodies not yet moved.
        damage.measure_jolt,
    ),
    (
        SystemSet.WHEELS,  # Needs the solved velocities.
        round_tire.restore_hub,
        reactions.measure_hub_inertia,
        wheel.move_wheel,
        motion.follow_path,
        belt.move_belt,
    ),
    (
        SystemSet.TIRES,  # Needs the rows' impulses.
        tire.flex_tire,
    ),
    (
        SystemSet.STEERING,  # Needs the tires' forces.
        steering.feel_steering,
        reactions.feel_kingpin,
    ),
    (
        SystemSet.CRAFT,  # Needs the rows' impulses.
        propeller.read_propeller,
    ),
    (
        SystemSet.POWERTRAIN,  # Needs the rows' impulses.
        engine.read_revs,
        driveline.read_drive_torque,
        motor.read_direct_drive,
        motor.read_motor,
        propeller_shaft.meter_propeller,
        skid_steer.read_steering_power,
        battery.drain_battery,
    ),
    (
        SystemSet.BODIES,  # Needs the rest to have run, since it may put a body to sleep.
        integration.move_body,
        sleeping.sleep_islands,
    ),
    (
        SystemSet.JOINTS,  # Needs the rows' impulses, and the new poses.
        holding.read_joint,
    ),
    #
    # REACT: the rules of the game.
    #
    (
        SystemSet.COMBAT,  # Needs the collisions and the new poses.
        launcher.fire_launcher,
        launcher.strike_grenades,
        launcher.burn_fuse,
        damage.take_blasts,
        damage.take_crashes,
        damage.check_health,
    ),
    (
        SystemSet.TOWING,  # Needs the hitches' forces.
        hitch.break_hitch,
    ),
    (
        SystemSet.CREW,  # Needs the vehicles' new poses.
        seats.carry_pawn,
    ),
    (
        SystemSet.LEVEL,  # Needs nothing.
        fluids.move_waves,
        fluids.blow_gusts,
        weather.dry_ground,
        populating.request_traffic,
    ),
    (
        SystemSet.RULES,  # Needs the collisions and the new poses.
        timers.run_timer,
        penalties.penalise_walls,
        laps.run_race_clock,
        laps.count_laps,
        laps.pass_checkpoints,
        standings.cross_timing_lines,
        standings.rank_racer,
        recovery.spot_stranded,
        ghosts.note_trail,
        ghosts.move_ghost,
    ),
)

PIPELINE = tuple(each for _, *systems in GROUPS for each in systems)
"""Every stock system, in running order."""
