# play.example.org points here. Only ready pods get new connections.
apiVersion: v1
kind: Service
metadata:
  name: xblast
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local  # Keeps players' addresses, which the limits count by.
  selector: {app: xblast}
  ports:
    - {name: game, port: 2016, targetPort: game}
    - {name: web, port: 80, targetPort: web}
---
apiVersion: v1
kind: Service
metadata:
  name: xblast-pods
spec:
  clusterIP: None
  selector: {app: xblast}
  ports:
    - {name: admin, port: 9016, targetPort: admin}
---
# xblast-0.play.example.org points here, and so on: one Service for each replica.
# It goes on routing to a pod that is draining, so that its players can resume.
apiVersion: v1
kind: Service
metadata:
  name: xblast-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: xblast-0}
  ports:
    - {name: game, port: 2016, targetPort: game}
    - {name: web, port: 80, targetPort: web}
---
apiVersion: v1
kind: Service
metadata:
  name: xblast-1
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: xblast-1}
  ports:
    - {name: game, port: 2016, targetPort: game}
    - {name: web, port: 80, targetPort: web}
---
apiVersion: v1
kind: Service
metadata:
  name: xblast-2
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: xblast-2}
  ports:
    - {name: game, port: 2016, targetPort: game}
    - {name: web, port: 80, targetPort: web}
