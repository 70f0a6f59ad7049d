// The glow round a light, facing the eye; or its reflection, a streak along the wet ground.

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 axis;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 extras;  // height, flare, exact

out vec2 corner;
flat out vec3 glow;

void main() {
    corner = corner_of(gl_VertexID);
    float range = length(place.xyz);
    vec3 ray = place.xyz / range;
    // A lamp's face is seen from well outside its beam.
    float facing = smoothstep(0.0, 0.8, (dot(-ray, axis.xyz) + 0.15) / 1.15);
    facing = axis.w < -1.0 ? 1.0 : max(facing, min(-axis.z, 0.9));
    // However far off, it covers a few pixels, and dims instead. It shows further than a surface.
    float radius = max(extras.y, range * max(3.0 * pixel, 0.007));
    float brightness = facing * pow(extras.y / radius, 0.3) * sqrt(transmittance(0.6 * range));
    glow = sqrt(colour.rgb) * (brightness * min(colour.a, 1.0));
#ifdef REFLECTED
    // The mirror image is where the ground divides the way in the ratio of the two heights.
    float ground = place.z - extras.x, middle = -ground / (extras.x - ground);
    float share = middle + corner.y * (corner.y > 0.0 ? 1.0 - middle : 0.3 * middle);
    vec2 across = normalize(vec2(ray.y, -ray.x));
    vec3 point = vec3((place.xy + across * (0.7 * radius * corner.x)) * share, ground);
    glow *= ground < 0.0 ? 0.5 * WETNESS : 0.0;
    // Nearer, to lie over the road.
    gl_Position = projection * vec4(point * 0.9, 1.0);
#else
    vec3 right = normalize(cross(ray, vec3(1e-4, 0.0, 1.0))), up = cross(right, ray);
    vec3 point = place.xyz + (right * corner.x + up * corner.y) * radius;
    // Nearer, to clear its own housing, and to be within the far plane.
    float near = min(max(range - radius, 0.5 * range), 0.9 * VISIBILITY);
    gl_Position = projection * vec4(point * (near / range), 1.0);
#endif
    if (extras.y == 0.0 || glow == vec3(0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
