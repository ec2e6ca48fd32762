package fields

// machines holds each node driver's config. A string or boolean with no default here defaults to its zero.
var machines = map[string]string{
	"amazonec2config": `accessKey ami blockDurationMinutes=0 deviceName enablePrimaryIpv6:bool encryptEbsVolume:bool
		endpoint httpEndpoint httpProtocolIpv6=disabled httpTokens iamInstanceProfile insecureTransport:bool
		instanceType=t2.micro ipv6AddressCount=0 ipv6AddressOnly:bool keypairName kmsKey monitoring:bool
		openPort:[]string privateAddressOnly:bool region=us-east-1 requestSpotInstance:bool retries=5
		rootSize=16 secretKey securityGroup:[]string=["rancher-nodes"] securityGroupReadonly:bool
		sessionToken spotPrice=0.50 sshKeyContents sshUser=ubuntu subnetId tags useEbsOptimizedInstance:bool
		usePrivateAddress:bool userdata volumeType=gp2 vpcId zone=a`,
	"azureconfig": `acceleratedNetworking:bool availabilitySet=docker-machine availabilityZone clientId clientSecret
		customData diskSize=30 dns dockerPort=2376 enablePublicIpStandardSku:bool
		environment=AzurePublicCloud faultDomainCount=3 image=canonical:ubuntu-24_04-lts:server-gen1:latest
		location=westus managedDisks:bool noPublicIp:bool nsg openPort:[]string plan privateIpAddress
		resourceGroup=docker-machine size=Standard_D2_v2 sshUser=docker-user staticPublicIp:bool
		storageType=Standard_LRS subnet=docker-machine subnetPrefix=192.168.0.0/16 subscriptionId tags
		tenantId updateDomainCount=5 usePrivateIp:bool vnet=docker-machine-vnet`,
	"digitaloceanconfig": `accessToken backups:bool image=ubuntu-20-04-x64 ipv6:bool monitoring:bool privateNetworking:bool
		region=nyc3 size=s-1vcpu-1gb sshKeyContents sshKeyFingerprint sshPort=22 sshUser=root tags userdata`,
	"exoscaleconfig": `apiKey apiSecretKey availabilityZone=ch-dk-2 diskSize=50 image instanceProfile=Small
		securityGroup:[]string sshKey sshUser url userdata`,
	"googleconfig": `address authEncodedJson diskSize=10 diskType=pd-standard externalFirewallRulePrefix
		internalFirewallRulePrefix machineImage=ubuntu-os-cloud/global/images/ubuntu-2204-jammy-v20220420
		machineType=n1-standard-1 network=default openPort:[]string preemptible:bool project
		scopes=https://www.googleapis.com/auth/devstorage.read_only,https://www.googleapis.com/auth/logging.write,https://www.googleapis.com/auth/monitoring.write
		subnetwork tags useExisting:bool useInternalIp:bool useInternalIpOnly:bool userdata
		username=docker-user vmLabels zone=us-central1-a`,
	"harvesterconfig": `cloudConfig clusterId clusterType cpuCount=2 cpuModel cpuPinning:bool diskBus diskInfo diskSize=0
		enableEfi:bool enableSecureBoot:bool enableTpm:bool isolateEmulatorThread:bool
		imageName keyPairName kubeconfigContent memorySize=4 networkData networkInfo
		networkModel networkName networkType reservedMemorySize=-1 sshPassword sshPort=22 sshPrivateKeyPath
		sshUser=root userData vgpuInfo vmAffinity vmNamespace=default`,
	"linodeconfig": `authorizedUsers createPrivateIp:bool dockerPort=2376 image=linode/ubuntu18.04
		instanceType=g6-standard-4 label region=us-east rootPass sshPort=22 sshUser stackscript
		stackscriptData swapSize=512 tags token uaPrefix`,
	"nutanixconfig": `bootType=legacy cloudInit cluster diskSize=0 endpoint insecure:bool password port=9440 project
		storageContainer timeout=300 username vmCategories:[]string vmCores=1 vmCpuPassthrough:bool vmCpus=2
		vmGpu:[]string vmImage vmImageSize=0 vmMem=2048 vmNetwork:[]string vmSerialPort:bool`,
	"openstackconfig": `activeTimeout=200 applicationCredentialId applicationCredentialName applicationCredentialSecret
		authUrl availabilityZone bootFromVolume:bool cacert configDrive:bool domainId domainName
		endpointType flavorId flavorName floatingipPool imageId imageName insecure:bool ipVersion=4
		keypairName netId netName novaNetwork:bool password privateKeyFile region secGroups serverGroupId
		serverGroupName sshPort=22 sshUser=root tenantDomainId tenantDomainName tenantId tenantName
		userDataFile userDomainId userDomainName userId username volumeDevicePath volumeId volumeName
		volumeSize=0 volumeType`,
	"vmwarevsphereconfig": `boot2dockerUrl cfgparam:[]string cloneFrom cloudConfig cloudinit common:any contentLibrary
		cpuCount=2 creationType=legacy customAttribute:[]string datacenter datastore datastoreCluster
		diskSize=20480 folder gracefulShutdownTimeout=0 hostsystem memorySize=2048 network:[]string os=linux
		password pool providerID:any sshPassword=tcuser sshPort=22 sshUser=docker sshUserGroup=staff
		tag:[]string username vappIpallocationpolicy vappIpprotocol vappProperty:[]string vappTransport
		vcenter vcenterPort=443`,
}
