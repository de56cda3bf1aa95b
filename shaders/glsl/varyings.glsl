// What passes from the vertex to the fragment shader. The includer defines VARYING as out or in.
//
// With MSAA a pixel's centre can lie outside its triangle, where extrapolated normals sparkle, so
// most are centroid. Those whose derivatives are taken cannot be. Devices need only have 16 locations.

layout(location = 0) VARYING vec3 viewPosition;
layout(location = 1) centroid VARYING vec3 viewNormal;

#if defined(FIELD) || defined(MENDED) || !defined(BENCHMARK)
layout(location = 2) flat VARYING uint instanceIndex;
#endif
#if defined(FIELD) || !defined(BENCHMARK)
layout(location = 3) centroid VARYING vec3 restPosition;
#endif

#ifndef BENCHMARK
layout(location = 4) VARYING vec4 uvs;
layout(location = 5) centroid VARYING vec4 vertexColor;
layout(location = 6) centroid VARYING vec4 viewTangent;
layout(location = 7) centroid VARYING vec4 paint; // the three sides' strengths, then the width
layout(location = 8) centroid VARYING vec3 toSides;
layout(location = 2, component = 1) flat VARYING uint tile;
#endif

#if defined(FIELD) && !defined(BENCHMARK)
layout(location = 9) centroid VARYING vec3 restNormal;
layout(location = 10) centroid VARYING mat3 restToView;
#endif

#ifdef MENDED
// The three slots' tilts, then the corner tilt, by axis. DISTANT makes them lean, with no z.
layout(location = 9) centroid VARYING vec4 tiltsX;
layout(location = 10) centroid VARYING vec4 tiltsY;
layout(location = 11) centroid VARYING vec4 tiltsZ;
layout(location = 12) VARYING vec4 creaseDistances; // in world units unless STRETCHED
#endif

#ifdef ARTICLE
layout(location = 9) centroid VARYING mat3 slots;
layout(location = 12) centroid VARYING vec3 smoothNormal;
layout(location = 13) centroid VARYING vec3 edgeValue;
#endif

#if (defined(MENDED) || defined(ARTICLE)) && !defined(BENCHMARK)
layout(location = 14) centroid VARYING vec4 maskStrengths;
#endif
